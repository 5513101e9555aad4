case: Quiz night
steps:
- intent: Tap Register team
  assert: a success message appears
