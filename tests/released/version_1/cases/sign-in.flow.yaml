flow: Sign in
params:
  user:
steps:
  - intent: Sign in
    data: ${user}
    assert: page contains "Shelf"
