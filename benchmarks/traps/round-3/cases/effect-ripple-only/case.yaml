case: Laundry room
steps:
- intent: Tap Reserve dryer
  assert: page contains "Dryer reserved"
