case: Confirm last night's backup
steps:
  - intent: Open the latest run
    assert: page contains "Backup verified"
