case: Insert a book
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
    assert: The database bookshop.db is open
  - intent: Click the books table in the left panel
  - intent: Switch to the Insert tab
  - intent: Fill in the values, leaving id empty
    data:
      title: Garden Birds
      genre: nature
      price: 12.5
      stock: 9
  - intent: Click the Insert button below the form
    assert: The message "1 row(s) inserted" is shown
  - intent: Go to the Browse tab
    assert: There is a row for "Garden Birds" with genre nature
