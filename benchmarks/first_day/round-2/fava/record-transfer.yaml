case: A transfer changes the balance sheet
steps:
  - intent: "Record a transaction dated 2024-03-25 with the narration \"Top up savings\": 250.00 USD to Assets:Savings and -250.00 USD from Assets:Checking"
  - intent: Look at the balance sheet
    assert:
      - Savings shows 1750.00
      - Checking shows 9120.00
