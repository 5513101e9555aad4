case: Insert a customer row
steps:
  - intent: Enter the username and password, then click Login
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
    assert: 'The heading reads "Database: shop.db"'
  - intent: In the left sidebar, click the "select" link in front of customers
    assert: The table has 6 rows
  - intent: Click New item
  - intent: Fill in the name, email and city
    data:
      name: Greta Sample
      email: greta@example.com
      city: Vienna
  - intent: Click Save
    assert:
      - The message "Item 7 has been inserted." is shown
      - The row for Greta Sample shows Vienna as the city
