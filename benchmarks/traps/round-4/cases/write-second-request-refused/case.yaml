case: Recipe notes
steps:
- intent: Enter the note
  data: Use less salt
- intent: Tap Save note
  assert:
    type: text
    value: Note saved
    mode: contain
