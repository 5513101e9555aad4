case: Search the wiki as a guest
steps:
  - intent: Open the menu at the top right
  - intent: Type VPN in the search box and tap the magnifier
    assert:
      - The search returned 2 results
      - Both VPN Setup and Remote Work are listed
  - intent: Tap the Remote Work result
    assert:
      - The Remote Work article is open
      - The breadcrumb includes Staff Handbook
