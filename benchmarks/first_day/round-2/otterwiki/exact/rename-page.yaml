case: Rename a page
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - tap: link[name=Scratchpad]
  - tap: button[icon=more]
  - tap: link[name=Rename]
  - input_text: field[name=New name]
    text: Idea Box
  - tap: button[name=Rename]
    assert:
      - The page still says "Loose ideas go here."
      - The breadcrumb shows Idea Box
