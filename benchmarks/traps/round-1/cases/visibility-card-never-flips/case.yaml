case: Reveal a flash card
steps:
  - intent: Tap Show answer
    assert: '"Mitochondria" is visible'
