case: Rename a tag everywhere
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Using Manage tags under Tools, rename the tag recipes to cooking
  assert: A message says the tag was renamed in 2 bookmarks
- intent: Open the tag cloud
  assert: The cloud has "cooking" and no longer has "recipes"
