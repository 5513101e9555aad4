case: Delete an outdated page
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: Type "out of date" in the search box and press Enter
  - intent: Open Old Notes from the results
    assert: The page shows "These notes are out of date."
  - intent: Open the three-dot menu and choose Delete
    assert: {type: text, value: "Delete Old Notes ?"}
  - intent: Tap the red Delete button
  - intent: Open the side menu and tap "A - Z"
    assert:
      - Scratchpad is listed
      - Old Notes is not listed
