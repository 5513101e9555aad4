case: Check that the forms reached the school
steps:
  - intent: Tap Check status
    assert: page contains "consent forms were received"
