# It has a log-in of its own, so that it ends no other case's session.
case: Log in and out
steps:
  - use: log-in
    with: {user: "${bob}"}
  - intent: Tap Log out
    assert: page contains "Logged out"
