case: Restock a plant
session: ann
data:
  name: Basil ${random_int}
setup:
  - request: POST /admin/nursery/plant/add/
    headers: {X-CSRFToken: {cookie: csrftoken}}
    form: {name: "${name}", stock: 30}
steps:
  - intent: Open Plants
  - intent: Open "${name}"
  - read: the Stock field
    as: before
  - calculate: ${before} + 5
    as: after
  - intent: Enter the stock
    data: ${after}
  - intent: Tap Save
    assert: page contains "was changed successfully"
  - call: ../database.py:plant
    with: {name: "${name}"}
    expect: {stock: 35}
