case: Delete a whole list
steps:
  - intent: Sign in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Delete the Summer Party list and confirm
    assert: The summary reads "5 tasks in 2 lists"
  - intent: Search for "lanterns"
    assert: '"Order paper lanterns" is no longer found'
