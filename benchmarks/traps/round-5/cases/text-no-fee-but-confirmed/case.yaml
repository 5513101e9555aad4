case: Campsite
steps:
- intent: Tap Reserve pitch
  assert:
    type: text
    value: booking is confirmed
