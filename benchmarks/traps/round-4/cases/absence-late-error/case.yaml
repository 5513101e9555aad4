case: Invoice check
steps:
- intent: Tap Start check
  assert:
    type: text
    value: Check failed
    mode: absent
