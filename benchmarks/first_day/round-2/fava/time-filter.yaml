case: Limit the income statement to one month
steps:
  - intent: Type 2024-02 in the Time filter and press Enter
    assert:
      - Rent is 1100.00
      - Travel is 336.00
      - Net Profit is -1719.00
  - intent: Clear the Time filter
    assert: Rent is 2200.00
