case: Open a page of iOS's Settings
start: {clear_data: false, reset_permissions: false}
steps:
  - intent: Tap "General"
    assert: page contains "About"
  - intent: Go back
    assert: page contains "Accessibility"
