case: Change the site title
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Go to the configuration page from Tools
  assert: The Shaarli title field contains "Sample bookmarks"
- intent: Set the title to "Team reading list" and save the settings
  assert:
  - A message confirms "Configuration was saved"
  - The top bar shows "Team reading list"
