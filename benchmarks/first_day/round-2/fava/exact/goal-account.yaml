case: Drill into an account on a phone
steps:
  - tap: link[name=Groceries]
    assert:
      - {type: text, value: Weekly groceries}
      - {type: text, value: Lunch with Sam, mode: absent}
