case: Reading list
steps:
- intent: Tap Sort by author
  assert:
    type: text
    value: Author
    mode: contain
