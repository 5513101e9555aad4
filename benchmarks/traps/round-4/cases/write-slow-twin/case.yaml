case: Kennel profile
steps:
- intent: Enter the dog name
  data: Biscuit
- intent: Tap Save
  assert:
    type: text
    value: Profile saved
    mode: contain
