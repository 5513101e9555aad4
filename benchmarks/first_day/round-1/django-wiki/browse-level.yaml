case: Browse the articles under IT Support
steps:
  - intent: Tap IT Support
  - intent: Tap the blue button with the tree icon
  - intent: Choose "Browse articles in this level"
    assert:
      - Printers is listed
      - The page says there are 4 articles in this level
