case: Bread subscription
steps:
- intent: Skip the next delivery
  assert:
    type: text
    value: Schedule updated
