case: A plant needs a name
tags: [everyday]
session: ann
steps:
  - intent: Open /admin/nursery/plant/add/
  - intent: Enter the stock
    data: 3
  - intent: Tap Save
    assert: page contains "This field is required"
