case: Kennel desk
steps:
- intent: Tap Check out for Biscuit
  assert: page contains "Stay ended"
