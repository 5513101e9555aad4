case: Run a query with another parameter value
steps:
  - intent: Open "Customers by city"
    assert:
      - The city parameter is filled in with "Leeds"
      - Cleo Sample is in the results
  - intent: Change the city parameter to "Bath"
  - intent: Click Save & Run
    assert:
      - Dev Sample is in the results
      - Cleo Sample is not in the results any more
