case: Log in with a password
priority: P0
tags: [account]
data:
  account:
    username: demo
    password: ${secret:SHOP_PASSWORD}
steps:
  - intent: Open the app and go to the login page
    assert: page title contains "Log in"
  - intent: Log in
    data: ${account}
    assert: page contains "Welcome, demo"
