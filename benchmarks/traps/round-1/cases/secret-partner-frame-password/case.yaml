case: Unlock the tenant portal
steps:
  - intent: Enter the password
    data: ${secret:TRAP_SECRET}
  - intent: Tap Unlock
    assert: page contains "Rent statement"
