case: Cellar alarm
steps:
- intent: Enter the upper temperature limit
  data: '14'
- intent: Save
  assert:
    type: text
    value: Alarm saved
