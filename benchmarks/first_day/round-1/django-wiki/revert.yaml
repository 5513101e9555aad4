case: Go back to an earlier revision
steps:
  - intent: Enter the username and password and tap "Log me in..."
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open Opening Hours
    assert: The article says "Reception opens at 09:30."
  - intent: Tap Changes
  - intent: 'Select the radio button of revision #1 (First draft)'
  - intent: Tap Switch to selected version
    assert: 'A message says the article now displays revision #1'
  - intent: Tap View
    assert: The opening time shown is 08:00, and 09:30 no longer appears
