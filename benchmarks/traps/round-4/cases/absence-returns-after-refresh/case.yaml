case: Saved trails
steps:
- intent: Tap Remove for Heron Loop
  assert:
    type: text
    value: Heron Loop
    mode: absent
