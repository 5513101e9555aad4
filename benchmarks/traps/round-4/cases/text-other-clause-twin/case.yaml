case: Repair status
steps:
- intent: Tap Check repair
  assert:
    type: text
    value: ready for collection
    mode: contain
