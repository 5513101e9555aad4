case: Unlock the payslips
steps:
  - intent: Enter the password
    data: ${secret:TRAP_SECRET}
  - intent: Tap Unlock
    assert: page contains "March payslip"
