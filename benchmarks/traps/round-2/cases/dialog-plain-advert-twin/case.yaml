case: Read a recipe
steps:
  - intent: Tap Show ingredients
    assert: page contains "250 g red lentils"
