case: Search across lists and open a result
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Type "order" in the search box and tap Search
    assert:
      - The page reports 2 search results
      - '"Label the monitors" is not among the results'
  - intent: Tap the second result
    assert:
      - The task "Order paper lanterns" is open
      - It is assigned to Alice Sample
