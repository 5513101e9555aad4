case: Tool library
steps:
- intent: Tap Renew for Hedge trimmer
  assert:
    type: text
    value: Loan renewed
    mode: contain
