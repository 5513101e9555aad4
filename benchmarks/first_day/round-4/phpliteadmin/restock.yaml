case: Restock a sold-out book
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Open the books table
  - intent: Click Edit on the Sample Desert Walks row
  - intent: Replace the stock with 16 and click Save Changes
    assert: The page says "1 row(s) affected."
  - intent: Click the Browse tab
    assert: Sample Desert Walks has a stock of 12
