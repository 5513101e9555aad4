case: River trust
steps:
- intent: Tap Donate
  assert: a success message appears
