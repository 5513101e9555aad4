case: Import the guest list
steps:
  - intent: Import guests
    assert: a success message is shown
