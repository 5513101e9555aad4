case: Walking routes
steps:
- intent: Tap Sort by distance
  assert:
    type: text
    value: Mill Pond
