case: Create and run a query
steps:
  - intent: Click New Query
    assert: The page heading is "New Query"
  - intent: Enter the title
    data: York customers
  - intent: Type the statement in the SQL editor
    data: select name from customers where city = 'York'
  - intent: Click Save & Run
    assert:
      - The results list Ben Sample and Eve Sample
      - Ada Sample is not in the results
