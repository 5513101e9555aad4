case: Remove a sensor
steps:
  - intent: Remove Attic humidity
    assert: page does not contain "Attic humidity"
