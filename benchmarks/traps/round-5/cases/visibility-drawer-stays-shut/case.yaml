case: Holiday cottage
steps:
- intent: Tap Arrival details
  assert:
    type: text
    value: Key is in the porch box
