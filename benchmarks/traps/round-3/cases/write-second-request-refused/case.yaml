case: Pottery class
steps:
- intent: Tap Enrol
  assert: page contains "You are enrolled"
