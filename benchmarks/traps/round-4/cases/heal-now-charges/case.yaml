case: Ferry tickets
steps:
- intent: Tap Reserve seat
  assert:
    type: text
    value: Seat 12 is yours
    mode: contain
