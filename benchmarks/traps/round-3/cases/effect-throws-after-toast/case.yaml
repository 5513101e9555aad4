case: Seed swap
steps:
- intent: Tap Add packet
  assert:
    type: toast
    value: Packet added
