case: Count the bookmarks with a tag
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Click the travel tag under "Packing checklist"
  assert: '"Night trains of Europe" is listed'
- assert: The banner reports 3 results
