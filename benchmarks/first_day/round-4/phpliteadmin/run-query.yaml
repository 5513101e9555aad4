case: Total the stock with a query
steps:
  - intent: Log in
    data: ${secret:APP_PASSWORD}
  - intent: Run this query from the database's SQL tab
    data: SELECT sum(stock) AS copies FROM books
    assert: The result shows 98 under copies
