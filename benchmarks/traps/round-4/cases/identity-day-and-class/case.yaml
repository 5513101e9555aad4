case: Evening classes
steps:
- intent: Book Pottery on Tuesday
  assert:
    type: text
    value: Place booked
    mode: contain
