case: Rename a query
steps:
  - intent: Rename the query "All customers" to "Customer directory", change its description to "Names and cities" and save it
  - intent: Go back to the list of all queries by way of the logo
    assert:
      - '"Customer directory" is listed'
      - There is no query called "All customers"
