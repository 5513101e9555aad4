case: Add a transaction
steps:
  - intent: Click the + next to Editor in the sidebar
    assert: The Add dialog opens
  - intent: Set the date to 2024-03-20
  - intent: Fill in the payee and narration
    data:
      payee: Sunrise Bakery
      narration: Birthday cake
  - intent: In the first posting row enter the account Expenses:Food:Groceries and the amount 18.50 USD
  - intent: In the second row enter the account Assets:Cash and the amount -18.50 USD
  - intent: Click Save
    assert: The journal lists "Birthday cake" from Sunrise Bakery
