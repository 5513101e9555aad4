case: Read the meter history
steps:
  - intent: Get rid of the popup
  - intent: Open Meter history
    assert: page contains "March reading"
