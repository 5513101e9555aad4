case: Correct my own post
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Events forum
  - intent: Open "Spring open day"
  - intent: Tap the pencil icon under the post to edit it
  - intent: Replace the text
    data: Gates open at 11 am. Entry is free.
  - intent: Tap Reply to save the change
    assert:
      - The post now reads "Gates open at 11 am. Entry is free."
      - The page no longer says "Gates open at 10 am"
