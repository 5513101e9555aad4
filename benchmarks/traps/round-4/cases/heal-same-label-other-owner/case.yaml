case: Paired sensors
steps:
- intent: Unpair the Greenhouse sensor
  assert:
    type: text
    value: Sensor unpaired
    mode: contain
