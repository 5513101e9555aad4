case: Meter readings
steps:
- intent: Export the readings
  assert:
    type: text
    value: Export ready
    mode: contain
