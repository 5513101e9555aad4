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
  - intent: Add the line "Visitors park on level 2." at the end of the text
  - intent: Click the green save button
    assert: A dialog asks for a commit message
  - intent: Enter "Add parking info" as the commit message and click Save
    assert:
      - The page heading is "Parking"
      - The page shows "Visitors park on level 2."
