case: Change a watering schedule
steps:
  - intent: Tap Edit schedule
  - intent: Enter the days between waterings
    data: 5
  - intent: Tap Apply
    assert: the Edit schedule button is enabled
