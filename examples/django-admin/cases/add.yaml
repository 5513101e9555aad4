case: Bob sees the plant that Ann adds
actors:
  ann: {session: ann}
  bob: {session: bob}
data:
  name: Ivy ${random_int}
steps:
  - intent: Open /admin/nursery/plant/add/
  - intent: Fill in the form
    data: {Name: "${name}", Stock: 7}
  - intent: Tap Save
    assert: page contains "was added successfully"
  - actor: bob
    intent: Open Plants
    assert: page contains "${name}"
