case: Search the wiki for a word
steps:
  - intent: Type "laptop" into the search box and press Enter
    assert:
      - {type: text, target: "section[name*=Search matched]", value: Onboarding}
      - {type: text, target: "section[name*=Search matched]", value: Equipment}
  - intent: Tap the Equipment result
    assert: The page says a spare laptop can be borrowed for up to 14 days
