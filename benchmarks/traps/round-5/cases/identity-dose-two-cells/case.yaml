case: Pharmacy stock
steps:
- intent: Reorder Ramipril 5 mg
  assert:
    type: text
    value: Order placed
