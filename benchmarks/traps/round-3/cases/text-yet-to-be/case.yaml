case: Boiler service
steps:
- intent: Tap Check certificate
  assert:
    type: text
    value: approved
