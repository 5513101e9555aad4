case: Library loan
steps:
- intent: Renew the loan
  assert:
    type: text
    value: Loan renewed
