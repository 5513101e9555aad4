case: Paired devices
steps:
- intent: Unpair Kitchen speaker
  assert:
    type: text
    value: Kitchen speaker
    mode: absent
