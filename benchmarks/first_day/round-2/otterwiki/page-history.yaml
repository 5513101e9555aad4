case: The history names the last editor
steps:
  - intent: Click Office Hours
    assert: The page shows "8:00 to 15:00"
  - intent: Open the three-dot menu and click History
    assert: Two revisions are listed
  - assert: The author of "Switch to summer hours" is Alice Sample
