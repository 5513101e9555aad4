case: Print queue
steps:
- intent: Tap Clear queue
  assert: a success message appears
