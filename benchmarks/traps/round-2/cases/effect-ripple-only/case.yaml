case: Chase an unpaid invoice
steps:
  - intent: Tap Send reminder
    assert: page contains "Reminder sent"
