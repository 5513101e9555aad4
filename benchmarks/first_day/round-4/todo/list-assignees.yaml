case: A list shows who has each task
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Open the Office Move list
    assert: The table lists three tasks
  - assert: '"Label the monitors" is assigned to alice'
