case: Find an order and mark it shipped
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Search the data of all tables for SO-1004 and open the matching table
    assert: Order SO-1004 is the only row and its status is pending
  - intent: Change the status of that order to shipped
    assert: The SO-1004 row shows shipped
