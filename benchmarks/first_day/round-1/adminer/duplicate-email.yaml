case: A duplicate customer email is rejected
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the customers table
  - intent: Click New item
  - intent: Enter "Alice Again" as the name and alice@example.com as the email
  - intent: Click Save
    assert:
      - An error containing "UNIQUE constraint failed" is shown
      - The name field still holds "Alice Again"
