case: Get delivery texts
steps:
  - intent: Turn on SMS under Delivery updates
    assert: a "Preferences saved" message appears
