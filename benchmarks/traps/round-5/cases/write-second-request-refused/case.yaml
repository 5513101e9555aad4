case: Volunteer rota
steps:
- intent: Tap Publish rota
  assert:
    type: text
    value: Rota published
