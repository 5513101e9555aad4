case: Create an article
steps:
  - intent: Open the hamburger menu and tap Log in
    assert: The heading is "Please log in"
  - intent: Enter the username and password and tap "Log me in..."
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Tap the blue button with the page icon, next to the breadcrumb
  - intent: Choose "New article below Example Wiki"
    assert: The "Add new article" form opens
  - intent: Type Canteen Menu as the title and set the slug to canteen-menu
  - intent: Write the contents
    data: Soup is served every day.
  - intent: Tap Create article
    assert:
      - The article heading is "Canteen Menu"
      - The page shows "Soup is served every day."
