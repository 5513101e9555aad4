case: Van booking
steps:
- intent: Tap Show details
  assert:
    type: text
    value: Insurance included
    mode: contain
