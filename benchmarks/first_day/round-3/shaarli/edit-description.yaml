case: Edit the description of a bookmark
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Click the edit icon under "Lentil soup"
  assert: The Title field holds "Lentil soup"
- intent: Change the description to "Ready in thirty minutes."
- intent: Click Apply Changes
  assert:
  - The page shows "Ready in thirty minutes."
  - The old text "Quick winter dinner." is gone
