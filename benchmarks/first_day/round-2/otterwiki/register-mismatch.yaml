case: Registration is refused when the passwords differ
steps:
  - intent: Tap Register
  - intent: Enter the email address and name
    data:
      email: carol@example.com
      name: Carol Sample
  - intent: Enter "first-try-123" as the password and "second-try-456" as the confirmation
  - intent: Tap the Register button
    assert:
      - An error says the passwords do not match
      - The Register form is still shown
