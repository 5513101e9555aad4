case: Grain store
steps:
- intent: Tap Show stock
  assert:
    type: text
    value: 500 kg
