case: Change my last name
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Open my profile and change the last name to Gardener
  assert: A "Profile updated" message appears
- intent: Go to the blog
  assert: Posts are now credited to Tess Gardener
