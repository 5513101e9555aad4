case: Delete a plant
tags: [everyday]
session: bob
data:
  name: Mint ${random_int}
setup:
  - request: POST /admin/nursery/plant/add/
    headers: {X-CSRFToken: {cookie: csrftoken}}
    form: {name: "${name}", stock: 1}
steps:
  - intent: Open Plants
  - intent: Open "${name}"
  - intent: Tap Delete
  - intent: Tap "Yes, I'm sure"
    assert: page contains "was deleted successfully"
