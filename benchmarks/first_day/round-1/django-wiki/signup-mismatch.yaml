case: Sign-up refuses passwords that differ
steps:
  - intent: Open the menu and tap Sign up
  - intent: Enter the username newbie and the email newbie@example.com
  - intent: Type Sample-one-111 in Password and Sample-two-222 in Password confirmation
  - intent: Tap "Sign me up..."
    assert:
      - An error says the two password fields didn't match
      - Username is still filled with newbie
