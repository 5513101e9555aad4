case: Allotments
steps:
- intent: Tap Release for Plot 14
  assert:
    type: text
    value: Plot released
    mode: contain
