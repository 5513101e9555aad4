case: Sort books by stock
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Click books in the sidebar
  - intent: Click the stock column header
    assert: The first row is "Sample Desert Walks"
  - intent: Click the stock header again to reverse the order
    assert: '"Sample Bread Book" is now at the top of the table'
