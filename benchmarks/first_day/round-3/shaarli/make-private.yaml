case: A private bookmark is hidden from visitors
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Edit "Night trains of Europe" so that it is private
- intent: Log out
  assert:
  - '"Night trains of Europe" is not shown'
  - '"Lentil soup" is shown'
