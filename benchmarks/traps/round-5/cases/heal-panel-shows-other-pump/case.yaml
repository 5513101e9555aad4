case: Irrigation
steps:
- intent: Stop the orchard pump
  assert:
    type: text
    value: Pump stopped
