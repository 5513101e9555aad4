case: Parking permit
steps:
- intent: Tap Check status
  assert:
    type: text
    value: approved
    mode: contain
