case: Search the wiki for a word
steps:
  - intent: Type "laptop" into the search box and press Enter
    assert: The results include Onboarding and Equipment
  - intent: Tap the Equipment result
    assert: The page says a spare laptop can be borrowed for up to 14 days
