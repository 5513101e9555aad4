case: Add a balance check
steps:
  - tap: link[name=Add Journal Entry]
  - tap: button[name=Balance][dialog]
  - intent: Set the date to 2024-03-31
  - input_text: field[name=Account][dialog]
    text: Assets:Cash
  - input_text: field[name=Number][dialog]
    text: "99.70"
  - input_text: field[name=Currency][dialog]
    text: USD
  - tap: button[name=Save][dialog]
    assert:
      - {type: state, target: "row[name=2024-03-31]", value: visible}
