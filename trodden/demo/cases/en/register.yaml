case: Register a new user
priority: P0
tags: [account]
data:
  name: ${fake.user_name}${random_int}
  password: Pebble-${random_int}-pw
steps:
  - intent: Open the app and go to the register page
    assert: page title contains "Register"
  - intent: Fill in the form
    data:
      username: ${name}
      email: ${fake.email}
      password: ${password}
      confirm password: ${password}
  - intent: Agree to the terms
    assert: the terms checkbox is checked
  - intent: Submit the registration
    assert:
      - a toast says "Registration successful"
      - page contains "Welcome, ${name}"
