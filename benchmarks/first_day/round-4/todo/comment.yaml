case: Comment on one of my tasks
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Go to My Tasks
  - intent: Open "Draft the spring issue"
    assert: The page says "No comments (yet)."
  - intent: Write a comment
    data: First two pages are ready.
  - intent: Press the Add Comment button
    assert:
      - The "Comment posted" banner is displayed
      - '"First two pages are ready." appears under Comments on this task'
