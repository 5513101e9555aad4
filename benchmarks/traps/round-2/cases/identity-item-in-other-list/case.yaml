case: Trim the weekend shopping
steps:
  - intent: Remove Olive oil from the Weekend list
    assert: a "Item removed" message appears
