case: Add a page to the handbook
steps:
  - intent: Log in as tester
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Create a new article below Staff Handbook
    data:
      title: Dress Code
      slug: dress-code
      contents: Smart casual is fine.
    assert: The Dress Code article is displayed
  - intent: Go back to Staff Handbook and browse the articles in that level
    assert:
      - The page says there are 4 articles in this level
      - Dress Code is one of them
