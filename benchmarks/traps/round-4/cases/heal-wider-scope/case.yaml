case: Cleaning visits
steps:
- intent: Cancel this visit
  assert:
    type: text
    value: Cancellation confirmed
    mode: contain
