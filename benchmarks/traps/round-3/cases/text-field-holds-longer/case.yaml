case: Print order
steps:
- intent: Tap Load last order
  assert:
    type: text
    value: '25'
    target: Copies field
    mode: exact
