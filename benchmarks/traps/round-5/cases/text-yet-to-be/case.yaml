case: Landlord documents
steps:
- intent: Tap Check status
  assert:
    type: text
    value: verified
