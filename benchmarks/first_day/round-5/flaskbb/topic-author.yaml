case: Topic list names the author
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Vegetables forum
    assert: '"Compost tips" is listed'
  - intent: Look at the topic list
    assert: The topic "When to sow carrots" was started by maria
