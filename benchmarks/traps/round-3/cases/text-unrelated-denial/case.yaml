case: Campsite booking
steps:
- intent: Tap View booking
  assert:
    type: text
    value: pitch is confirmed
