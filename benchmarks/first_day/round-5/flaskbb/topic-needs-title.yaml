case: A topic cannot be posted without a title
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Events forum
  - intent: Tap New Topic
  - intent: Leave the title empty and type a message
    data: Who is coming on Sunday?
  - intent: Tap Post Topic
    assert:
      - The New Topic form is still shown
      - The message box still contains "Who is coming on Sunday?"
