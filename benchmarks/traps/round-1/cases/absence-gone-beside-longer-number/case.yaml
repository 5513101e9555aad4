case: Release a locker
steps:
  - intent: Release Locker 12
    assert: page does not contain "Locker 12"
