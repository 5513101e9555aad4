case: Post count after replying
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Tools forum
  - intent: Open "Shed key"
    assert: 'The author box of tester shows "Posts: 4"'
  - intent: Tap Reply at the top of the topic
  - intent: Type the reply and tap Reply
    data: It is now in the blue box.
    assert:
      - The new post "It is now in the blue box." is shown
      - 'The author box of tester shows "Posts: 6"'
