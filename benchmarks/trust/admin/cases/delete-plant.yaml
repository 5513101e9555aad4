case: Delete a plant
steps:
  - intent: Log in
    data:
      username: gardener
      password: ${secret:NURSERY_PASSWORD}
    assert: page contains "Site administration"
  - intent: Open Plants
  - intent: Open "Fern"
  - intent: Tap Delete
    assert: page contains "Are you sure"
  - intent: Tap "Yes, I’m sure"
    assert:
      - page contains "was deleted successfully"
      - page contains "3 plants"
