flow: Log in
params: [user]
steps:
  - intent: Log in
    data: ${user}
    assert: page contains "Site administration"
