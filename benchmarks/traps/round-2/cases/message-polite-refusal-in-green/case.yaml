case: Apply a voucher
steps:
  - intent: Enter the voucher code
    data: SPRING15
  - intent: Tap Apply
    assert: a success message is shown
