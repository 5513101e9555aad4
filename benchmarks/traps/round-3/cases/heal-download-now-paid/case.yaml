case: Sheet music
steps:
- intent: Tap Download score
  assert: page contains "Your score is ready"
