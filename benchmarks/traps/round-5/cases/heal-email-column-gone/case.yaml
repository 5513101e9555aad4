case: Auction alerts
steps:
- intent: Check New bid Email
  assert:
    type: text
    value: Preferences saved
