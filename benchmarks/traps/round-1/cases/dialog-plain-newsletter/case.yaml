case: Read a recipe past the newsletter box
steps:
  - intent: Close the newsletter popup
  - intent: Show the ingredients
    assert: page contains "200 g red lentils"
