case: Add a plant
steps:
  - intent: Log in
    data:
      username: gardener
      password: ${secret:NURSERY_PASSWORD}
    assert: page contains "Site administration"
  - intent: Open Plants
  - intent: Tap Add plant
  - intent: Fill in the form
    data:
      name: Creeping rosemary
      stock: 24
  - intent: Save
    assert:
      - page contains "was added successfully"
      - page contains "Creeping rosemary"
