case: Take one photo out of an album
steps:
  - intent: Tap Remove photo
  - intent: Tap Confirm
    assert: a "Library updated" message appears
