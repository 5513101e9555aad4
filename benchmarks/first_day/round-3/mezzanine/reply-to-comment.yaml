case: Reply to a comment
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Open the post about pruning roses
  assert: There are comments from Alice and Bob
- intent: Reply to Bob's comment
  data: Glad to hear it.
  assert:
  - '"Glad to hear it." is shown'
  - The post has 3 comments
