case: Open a page of Android's Settings
start: {clear_data: false, reset_permissions: false}
steps:
  - intent: Tap "Network & internet"
    assert: page contains "Airplane mode"
  - intent: Go back
    assert: page contains "Connected devices"
