case: A group cannot have two lists with the same name
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Tap Create new todo list
  - intent: Enter the list name
    data: Newsletter
  - intent: Pick Marketing as the group and submit
    assert: A warning says "There was a problem saving the new list"
  - intent: Go back to Todo Lists using the top bar
    assert: The summary still says "6 tasks in 3 lists"
