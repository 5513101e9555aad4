case: Sort products by price
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Click "select" beside products
  - intent: Click the price column header
    assert: Notebook A5 is the first row of the table
