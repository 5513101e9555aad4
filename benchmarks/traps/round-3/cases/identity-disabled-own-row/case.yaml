case: Library loans
steps:
- intent: Tap Renew for The Salt Orchard
  assert: page contains "Loan extended"
