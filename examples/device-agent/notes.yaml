case: Keep a shopping list
app: example.notes
steps:
  - intent: Enter "Buy milk" in the New note field
    assert: the Add button is enabled
  - intent: Tap Add
    assert: {type: toast, value: Note added}
  - intent: Enter "Buy bread" in the New note field
  - intent: Tap Add
  - intent: Tap Delete in the "Buy milk" row
    assert:
      - {type: text, value: Buy milk, mode: absent}
      - page contains "Buy bread"
