case: Delete a duplicate charge
steps:
  - intent: Click Journal in the sidebar
    assert: "\"Duplicate coffee charge\" is listed"
  - intent: Click the date of that entry, 2024-03-15
    assert: A dialog shows the entry with the amount 4.60 USD
  - intent: Click Delete
    assert:
      - "\"Duplicate coffee charge\" is gone from the journal"
      - "\"Lunch with Sam\" is still listed"
