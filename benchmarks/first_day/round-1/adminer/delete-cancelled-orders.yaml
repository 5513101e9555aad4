case: Delete two orders at once
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Click the select link for orders
    assert: The Delete button is disabled
  - intent: Tick the rows SO-1003 and SO-1006
    assert: The box below the table says "Selected (2)"
  - intent: Click Delete and accept the confirmation
    assert:
      - The message "2 items have been affected." appears
      - No order with status cancelled is left in the table
