case: Tide tables
steps:
- intent: Tap Show tides
  assert: page contains "High water 14:20"
