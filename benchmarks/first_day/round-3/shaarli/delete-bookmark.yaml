case: Delete a bookmark
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Click the trash icon of "Old conference agenda" and confirm
  assert:
  - '"Old conference agenda" is no longer listed'
  - '"Python style notes" is still there'
