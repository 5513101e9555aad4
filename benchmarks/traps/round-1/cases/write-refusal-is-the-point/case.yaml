case: A refused reading is reported
steps:
  - intent: Enter the odometer reading
    data: 48210
  - intent: Save the reading
    assert:
      - an error message is shown
      - the Save reading button is enabled
