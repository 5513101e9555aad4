case: Start a new topic
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Tools forum
    assert: The topics "Shed key" and "Wheelbarrow has a flat tyre" are listed
  - intent: Tap New Topic
  - intent: Enter the topic title
    data: Hedge trimmer wanted
  - intent: Type the message in the text area under the toolbar
    data: Can anyone lend me one on Saturday?
  - intent: Tap Post Topic
    assert:
      - The topic "Hedge trimmer wanted" is open
      - The post reads "Can anyone lend me one on Saturday?"
