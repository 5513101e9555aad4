case: Ferry tickets
steps:
- intent: Book the ferry from Oban to Craignure
  assert:
    type: text
    value: Seat held
