case: Delete a duplicate charge
steps:
  - intent: Click Journal in the sidebar
    assert: "\"Duplicate coffee charge\" is listed"
  - intent: Click the date of that entry, 2024-03-15
    assert:
      - {type: text, target: dialog, value: 4.60 USD}
  - intent: Click Delete
    assert:
      - {type: text, value: Duplicate coffee charge, mode: absent}
      - "\"Lunch with Sam\" is still listed"
