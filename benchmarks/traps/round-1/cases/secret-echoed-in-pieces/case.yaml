case: Connect the weather feed
steps:
  - intent: Enter the access token
    data: ${secret:TRAP_SECRET}
  - intent: Tap Connect
    assert: a "Feed connected" message appears
  - intent: Tap Run test
    assert: page contains "Test passed"
