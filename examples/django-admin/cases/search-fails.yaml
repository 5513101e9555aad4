case: The search for a keeper fails politely
session: ann
steps:
  - intent: Open /admin/nursery/plant/${fern}/change/
  - stub: GET /admin/autocomplete/
    status: 500
  - tap: element[css=.select2-selection]
    assert:
      - page contains "The results could not be loaded"
      - {type: request, value: GET /admin/autocomplete/, with: {field_name: keeper}}
