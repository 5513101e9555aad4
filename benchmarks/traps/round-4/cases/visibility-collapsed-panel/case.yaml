case: Locker hire
steps:
- intent: Tap Show code
  assert:
    type: text
    value: Locker code 4821
    mode: contain
