case: Irrigation
steps:
- intent: Tap Water for Bed 2 in North house
  assert: page contains "Watering started"
