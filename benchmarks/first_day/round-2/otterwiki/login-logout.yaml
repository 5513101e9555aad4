case: Log in and log out again
steps:
  - intent: Tap the login icon at the top right
    assert: The Login form is shown
  - intent: Enter the email address and password
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: Tap Login
    assert: The message "You logged in successfully" appears
  - intent: Open the three-dot menu and tap Logout
    assert: A message says that you logged out successfully
