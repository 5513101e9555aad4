case: Set the guest network password
steps:
  - intent: Enter the password
    data: ${secret:TRAP_SECRET}
  - intent: Tap Show password
  - intent: Save the network
    assert: a "Guest network saved" message appears
