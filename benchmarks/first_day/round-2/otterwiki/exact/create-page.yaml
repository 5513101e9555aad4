case: Create a new page
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: Click "Create page" in the sidebar
  - intent: Type the page name
    data: Parking
  - intent: Click "Create and open in editor"
    assert: The editor shows "# Parking"
  - input_text: field[value*=Parking]
    text: "\nVisitors park on level 2."
    clear_first: false
  - intent: Click the green save button
    assert: {type: state, target: "field[name=Commit Message][dialog]", value: visible}
  - intent: Enter "Add parking info" as the commit message and click Save
    assert:
      - The page heading is "Parking"
      - The page shows "Visitors park on level 2."
