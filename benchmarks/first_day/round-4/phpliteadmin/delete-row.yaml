case: Delete a customer
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Open the customers table
  - intent: Click Delete next to Cleo Example
    assert: The page asks "Are you sure you want to delete row(s)"
  - intent: Confirm
    assert:
      - The page says "1 row(s) deleted."
      - Cleo Example is gone from the table
      - Dev Example is still there
