case: Allotment plots
steps:
- intent: Release the Willow plot
  assert:
    type: text
    value: Plot released
