case: Choir rehearsals
steps:
- intent: Cancel this rehearsal
  assert: page contains "Calendar updated"
