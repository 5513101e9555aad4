case: Reveal my locker
steps:
  - intent: Tap Flip card
    assert: '"Locker 214" is visible'
