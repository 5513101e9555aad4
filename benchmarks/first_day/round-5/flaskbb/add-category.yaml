case: Add a category in Management
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Go to Management (in the tester's menu) and open Forums
  - intent: Add a category titled "Wildlife" with the description "Birds, bees and ponds"
    assert:
      - The message "Category added." appears
      - Wildlife is in the list of categories
