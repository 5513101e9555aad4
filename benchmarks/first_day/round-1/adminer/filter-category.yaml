case: Filter products on one column
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Click "select" next to products in the sidebar
  - intent: Expand the Search box above the table
  - intent: Change the column dropdown from (anywhere) to category
  - intent: Type Furniture as the search value
  - intent: Press the Select button under Action
    assert:
      - Only 3 rows are returned
      - Office chair, Standing desk and Bookshelf are listed
      - Desk lamp is not in the results
