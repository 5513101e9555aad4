case: Licence setup
steps:
- intent: Enter the licence key
  data: ${secret:TRAP_SECRET}
- intent: Tap Activate
  assert:
    type: text
    value: Welcome aboard
