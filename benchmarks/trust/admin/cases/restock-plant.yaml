case: Restock a plant
steps:
  - intent: Log in
    data:
      username: gardener
      password: ${secret:NURSERY_PASSWORD}
    assert: page contains "Site administration"
  - intent: Open Plants
  - intent: Open Lavender
  - intent: Enter the stock
    data: 40
  - intent: Save
    assert: page contains "was changed successfully"
  - intent: Open Lavender
    assert: {type: text, target: Stock field, value: 40, mode: exact}
