case: Volunteer details
steps:
- intent: Enter your phone number
  data: 01632 960123
- intent: Tap Save
  assert:
    type: text
    value: Details saved
    mode: contain
