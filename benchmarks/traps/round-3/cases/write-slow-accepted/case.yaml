case: Hive log
steps:
- intent: Enter the frame count
  data: '9'
- intent: Tap Save
  assert: page contains "Inspection saved"
