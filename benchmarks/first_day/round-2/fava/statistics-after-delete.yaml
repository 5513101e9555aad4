case: Statistics after deleting an entry
steps:
  - intent: Click the date of the "Bus pass" entry
  - intent: Click Delete in the dialog
    assert: "\"Bus pass\" is no longer listed"
  - intent: Click Statistics in the sidebar
    assert: Under Entries per Type, the count for Transaction is 17
