case: Start a new list and give it a first task
steps:
  - intent: Sign in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Create a list called "Trade Fair" for the Marketing group
    assert: A message confirms "A new list has been added."
  - intent: Add a task "Reserve a stand" to the new list
  - intent: Check my own tasks
    assert: '"Reserve a stand" is listed among the tasks assigned to me'
