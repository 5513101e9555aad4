case: Stop a standing transfer
steps:
  - intent: Cancel the transfer from Savings to Checking
    assert: a "Transfer cancelled" message appears
