case: Studio door
steps:
- intent: Enter the passphrase
  data: ${secret:TRAP_SECRET}
- intent: Tap Unlock
  assert: page contains "Door open"
