case: Edit an article with a summary
steps:
  - intent: Enter the username and password and tap "Log me in..."
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Tap the Parking link
  - intent: Tap Edit
  - intent: Replace the contents with "Visitors park in the underground garage."
  - intent: Enter "North lot closed" in Summary and tap Save changes
    assert:
      - A message says that a new revision was successfully added
      - The article mentions the underground garage
  - intent: Open the Changes tab
    assert: 'Revision #2 is listed with the summary "North lot closed"'
