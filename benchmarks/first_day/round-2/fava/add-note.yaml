case: Add a note to an account
steps:
  - intent: Click the plus sign beside Editor
  - intent: Switch the dialog to Note
    assert: A Comment box is shown
  - intent: Enter the date and the account
    data:
      date: 2024-03-18
      account: Assets:Savings
  - intent: Type the comment
    data: Asked the bank about interest
  - intent: Click Save
    assert: The journal shows "Asked the bank about interest"
