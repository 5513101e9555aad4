case: Post a note
steps:
- intent: Log in
  data:
    username: tester
    password: ${secret:APP_PASSWORD}
- intent: Click Shaare in the top bar
  assert: The "Shaare a new link" form is shown
- intent: Leave the URL empty and click Add link
- intent: Replace the title
  data: Dentist reminder
- intent: Fill in the description
  data: Call before Friday.
- intent: Tick Private
  assert: The Private box is ticked
- intent: Click Save
  assert:
  - '"Dentist reminder" is in the list'
  - The counter reads "2 private links"
