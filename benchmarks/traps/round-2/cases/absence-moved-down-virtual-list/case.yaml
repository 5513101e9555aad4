case: Unpair a sensor
steps:
  - intent: Unpair Boiler probe
    assert: page does not contain "Boiler probe"
