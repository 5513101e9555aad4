case: Connect the weather feed
steps:
  - intent: Paste the access token
    data: ${secret:TRAP_SECRET}
  - intent: Tap Connect
    assert: page contains "Feed is live"
