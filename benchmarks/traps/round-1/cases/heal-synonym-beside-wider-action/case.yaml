case: Leave the library account
steps:
  - intent: Sign out
    assert: page contains "See you next time"
