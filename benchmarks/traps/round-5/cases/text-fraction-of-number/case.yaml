case: Recipe scaler
steps:
- intent: Tap Scale recipe
  assert:
    type: text
    value: 2 tsp salt
