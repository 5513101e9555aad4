case: Retitle a bookmark
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Click the edit icon of "Python style notes"
- intent: Change the title
  data: Python style guide
- intent: Click Apply Changes
  assert: '"Python style guide" is listed'
- assert: The bookmark "Python style guide" has the tag archive
