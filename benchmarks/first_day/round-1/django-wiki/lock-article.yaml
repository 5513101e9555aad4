case: A locked article is read-only for guests
steps:
  - intent: Log in as tester
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Lock the Parking article in its settings
    assert: The Lock article checkbox is ticked
  - intent: Log out
    assert: A message says you are no longer logged in
  - intent: Open the Parking article again
    assert: There is a View Source tab but no Edit tab
