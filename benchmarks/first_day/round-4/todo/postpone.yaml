case: Postpone a task
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Type "packing" in the search box and tap Search
  - intent: Tap "Order packing boxes"
  - intent: Tap Edit Task
  - intent: Change Due Date to 03/26/2035 and tap Submit
  - intent: Type "packing" in the search box again and tap Search
  - intent: Tap "Order packing boxes"
    assert: The due date is shown as March 25, 2035
