case: Parcel locker
steps:
- intent: Tap Find my locker
  assert:
    type: text
    value: Locker 27
