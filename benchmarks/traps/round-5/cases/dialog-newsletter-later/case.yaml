case: Tide tables
steps:
- intent: Tap Show tides
  assert:
    type: text
    value: High water 06:12
