case: A wrong password is refused
priority: P1
tags: [account]
steps:
  - intent: Go to the login page
  - intent: Log in
    data:
      username: demo
      password: wrong-${random_int}
    assert:
      - page contains "Wrong username or password"
      - page title contains "Log in"
