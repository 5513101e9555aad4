case: Run a query from the SQL command page
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open SQL command
  - intent: Type the query into the editor
    data: SELECT city, COUNT(*) AS people FROM customers GROUP BY city
  - intent: Click Execute
    assert:
      - The result has 3 rows
      - In the result, Lisbon has 3 people and Riga has 1
