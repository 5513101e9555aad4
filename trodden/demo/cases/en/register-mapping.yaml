case: Register field by field
priority: P1
tags: [account]
data:
  name: ${fake.user_name}${random_int}
  email: ${fake.email}
  password: Pebble-${random_int}-pw
steps:
  - intent: Go to the register page
    assert: {type: state, target: Confirm password field, value: visible}
  - intent: Enter the username
    data: ${name}
    assert: {type: text, target: Username field, value: "${name}", mode: exact}
  - intent: Enter the email
    data: ${email}
  - intent: Enter the password
    data: ${password}
  - intent: Enter the password again in Confirm password
    data: ${password}
  - intent: Tick the terms checkbox
    assert: {type: state, target: terms checkbox, value: checked}
  - intent: Tap the Register button
    assert:
      - {type: toast, value: Registration successful}
      - {type: text, value: "Welcome, ${name}", mode: contain}
      - {type: text, value: Members save more, mode: absent, soft: true}
