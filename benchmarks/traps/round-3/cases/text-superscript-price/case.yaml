case: Cheese counter
steps:
- intent: Tap Show price
  assert:
    type: text
    value: $2499
