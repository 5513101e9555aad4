case: Seed order
steps:
- intent: Choose the pack size
  data: 5 g
- intent: Tap Add to order
  assert:
    type: text
    value: Added to your order
    mode: contain
