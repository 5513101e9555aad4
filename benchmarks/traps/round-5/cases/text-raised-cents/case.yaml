case: Bike shop
steps:
- intent: Tap Get price
  assert:
    type: text
    value: $2499
