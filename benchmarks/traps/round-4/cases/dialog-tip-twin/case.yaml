case: Tide tables
steps:
- intent: Tap Show tides
  assert:
    type: text
    value: High tide at 14:20
    mode: contain
