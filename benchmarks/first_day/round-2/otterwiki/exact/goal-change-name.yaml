case: Change my display name
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - tap: button[icon=more]
  - tap: link[name=Settings]
  - input_text: field[name=First and Lastname]
    text: Tess Morgan
  - tap: button[name=Update Name]
    assert: A message confirms the name was updated
