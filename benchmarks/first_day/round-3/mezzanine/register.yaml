case: Register and log out
steps:
- intent: Sign up for a new account
  data:
    first name: Lena
    last name: Example
    email: lena@example.com
    username: lena
    password: ${secret:APP_PASSWORD}
    password again: ${secret:APP_PASSWORD}
  assert: 'The sidebar shows "Logged in as: lena"'
- intent: Log out
  assert:
  - The message "Successfully logged out" appears
  - The Log in button is visible
