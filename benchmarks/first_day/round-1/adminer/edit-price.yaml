case: Change the price of a product
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Click the products table
  - intent: Switch to Select data
  - intent: Click edit on the Office chair row
    assert: The title field contains "Office chair"
  - intent: Change the price to 139.5 and save
    assert:
      - '"Item has been updated." is displayed'
      - The price of Office chair is now 139.5
