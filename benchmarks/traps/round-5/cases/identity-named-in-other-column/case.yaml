case: Expense claims
steps:
- intent: Withdraw the claim submitted by Ines Duarte
  assert:
    type: text
    value: Claim withdrawn
