case: Museum pass
steps:
- intent: Tap Show pass
  assert:
    type: text
    value: Valid until June
    mode: contain
