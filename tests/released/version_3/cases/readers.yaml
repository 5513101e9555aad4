case: Two readers
actors:
  ann: {session: ann}
  bob: {}
steps:
  - actor: bob
    use: sign-in
    with: {name: bob}
    assert: page contains "Welcome, bob"
  - assert: page contains "Welcome, ann"
