case: Sign-up rejects passwords that differ
steps:
- intent: Click Sign up
- intent: Fill in the personal details
  data:
    first name: Omar
    last name: Example
    email: omar@example.com
    username: omar
- intent: Enter the password
  data: sample-one-11
- intent: Enter a different one in Password (again)
  data: sample-two-22
- intent: Submit the form
  assert:
  - The error "Passwords do not match" is displayed
  - The Username field still holds omar
