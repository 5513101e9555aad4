case: Add a group
tags: [everyday]
session: bob
data:
  name: Gardeners ${random_int}
steps:
  - intent: Open Groups
  - intent: Tap Add group
  - intent: Enter the name
    data: ${name}
  - intent: Tap Save
    assert: page contains "was added successfully"
