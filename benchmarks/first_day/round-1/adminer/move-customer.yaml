case: Change the city of a customer
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Click the select link for customers
  - intent: Click edit next to Bruno Demo
  - intent: Replace the city with Riga
  - intent: Click Save
    assert: The row for Elena Dummy shows the city Riga
