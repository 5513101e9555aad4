case: A duplicate email address is refused
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Click customers in the left panel, then the Insert tab
  - intent: Enter "Ann Again" as the name
  - intent: Enter "ann@example.com" as the email
  - intent: Press Insert at the bottom of the form
    assert: An error mentions "UNIQUE constraint failed"
