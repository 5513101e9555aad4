case: Check the wallet balance
steps:
  - intent: Tap Show balance
    assert: page contains "$120.00"
