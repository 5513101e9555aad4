case: Add a transaction
steps:
  - tap: link[name=Add Journal Entry]
    assert: The Add dialog opens
  - intent: Set the date to 2024-03-20
  - input_text: field[name=Payee]
    text: Sunrise Bakery
  - input_text: field[text=Narration]
    text: Birthday cake
  - input_text: field[name=Account][dialog][index=1]
    text: Expenses:Food:Groceries
  - input_text: field[name=Amount][dialog][index=1]
    text: 18.50 USD
  - input_text: field[name=Account][dialog][index=2]
    text: Assets:Cash
  - input_text: field[name=Amount][dialog][index=2]
    text: -18.50 USD
  - intent: Click Save
    assert:
      - {type: text, target: "row[name=Birthday cake]", value: Sunrise Bakery}
