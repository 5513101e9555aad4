case: Create a suppliers table
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: 'Create a table named suppliers with two columns: code (integer) and company (text)'
    assert:
      - '"Table has been created." is shown'
      - The structure lists company with type text
  - intent: View the data of the new table
    assert: The page says "No rows."
