case: Craft workshops
steps:
- intent: Tap Book for Weaving under Thursday
  assert:
    type: text
    value: Place booked
    mode: contain
