case: Extend parking
steps:
  - intent: Extend by 1 hr
    assert: page contains "Session extended"
