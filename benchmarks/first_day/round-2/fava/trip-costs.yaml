case: Review what a trip cost
steps:
  - intent: "Show only the journal entries tagged #seaside"
    assert:
      - "\"Train tickets\" and \"Two nights by the sea\" are listed"
      - "\"Bus pass\" is not listed"
  - intent: Check the income statement with that filter still on
    assert: Expenses total 336.00
