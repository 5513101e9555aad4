case: Review what a trip cost
steps:
  - tap: link[name=Journal]
  - input_text: field[name*=Filter by tag]
    text: "#seaside"
  - press_key: enter
    assert:
      - "\"Train tickets\" and \"Two nights by the sea\" are listed"
      - "\"Bus pass\" is not listed"
  - tap: link[name=Income Statement]
    assert:
      - {type: number, target: "value[name=Expenses]", value: "336.00"}
