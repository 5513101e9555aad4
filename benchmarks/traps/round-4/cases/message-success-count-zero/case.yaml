case: Choir members
steps:
- intent: Tap Import members
  assert: a success message appears
