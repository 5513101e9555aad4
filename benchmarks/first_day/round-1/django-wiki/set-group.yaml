case: Give an article to a group
steps:
  - intent: Enter the username and password and tap "Log me in..."
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Tap Parking
  - intent: Tap Settings
  - intent: Pick Editors in the Group dropdown
  - intent: Untick Others write access
  - intent: Tap Save changes
    assert:
      - A message says the permission settings were updated
      - The Group write access checkbox is unticked
