case: A changed description is kept
steps:
  - intent: Open "Old export"
  - intent: Replace the description
    data: Retire in March 2027
  - intent: Click Save & Run
  - intent: Click the SQL Explorer logo
    assert: The All Queries list is shown
  - intent: Open "Old export" again
    assert: The Description field says "Retire in March 2026"
