case: Framing quote
steps:
- intent: Tap Get quote
  assert:
    type: text
    value: $18
    mode: contain
