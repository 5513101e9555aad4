case: Run a query
steps:
  - intent: Open Query from the sidebar
  - intent: Type the query into the query box
    data: SELECT payee, sum(number) WHERE account ~ 'Travel' GROUP BY payee
  - intent: Click Submit
    assert:
      - The result table has a row for Coast Rail and a row for Harbor Inn
      - The sum for Harbor Inn is 240.00
