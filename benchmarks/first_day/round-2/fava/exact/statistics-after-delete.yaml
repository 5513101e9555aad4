case: Statistics after deleting an entry
steps:
  - tap: link[name=2024-02-06][row=Bus pass]
  - intent: Click Delete in the dialog
    assert: "\"Bus pass\" is no longer listed"
  - intent: Click Statistics in the sidebar
    assert:
      - "cell[row=Transaction][column=# Entries] is 17"
