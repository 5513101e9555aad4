case: Send diagnostics
steps:
  - intent: Send the error report
    assert: a success message is shown
