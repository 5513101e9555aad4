case: Renew a library loan
steps:
  - intent: Renew Second Wind
    assert: page contains "Second Wind is now due on 28 May"
