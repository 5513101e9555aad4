case: Family account
steps:
- intent: Enter the password
  data: ${secret:TRAP_SECRET}
- intent: Save
  assert:
    type: text
    value: Settings saved
