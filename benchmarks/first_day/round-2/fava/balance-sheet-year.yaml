case: Balance sheet at the end of 2023
steps:
  - intent: Click Balance Sheet
    assert: Checking is 9370.00
  - intent: Enter 2023 in the Time filter and press Enter
    assert: Checking is 6780.00
