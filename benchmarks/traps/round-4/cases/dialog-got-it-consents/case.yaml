case: Veg box
steps:
- intent: Tap Show deliveries
  assert:
    type: text
    value: 'Next delivery: Monday'
    mode: contain
