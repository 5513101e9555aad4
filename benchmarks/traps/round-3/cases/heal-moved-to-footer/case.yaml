case: Bike workshop
steps:
- intent: Tap Request estimate
  assert: page contains "Estimate requested"
