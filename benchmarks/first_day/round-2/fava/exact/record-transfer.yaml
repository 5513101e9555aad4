case: A transfer changes the balance sheet
steps:
  - tap: link[name=Add Journal Entry]
  - intent: Set the date to 2024-03-25
  - input_text: field[text=Narration]
    text: Top up savings
  - input_text: field[name=Account][dialog][index=1]
    text: Assets:Savings
  - input_text: field[name=Amount][dialog][index=1]
    text: 250.00 USD
  - input_text: field[name=Account][dialog][index=2]
    text: Assets:Checking
  - input_text: field[name=Amount][dialog][index=2]
    text: -250.00 USD
  - tap: button[name=Save][dialog]
  - tap: link[name=Balance Sheet]
    assert:
      - Savings shows 1750.00
      - Checking shows 9120.00
