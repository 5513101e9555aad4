case: Pet profile
steps:
- intent: Enter the pet name
  data: Biscuit
- intent: Save
  assert:
    type: text
    value: Profile saved
