case: Gym lockers
steps:
- intent: Tap Release for Locker 18
  assert: page contains "Locker released"
