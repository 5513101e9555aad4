case: Send a private message
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: From the Inbox, send maria a new private message
    data:
      recipient: maria
      subject: Clay pots
      message: Please keep four for me.
  - intent: Go to the sent messages
    assert: The conversation "Clay pots" is listed
