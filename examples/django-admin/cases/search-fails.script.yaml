# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: The search for a keeper fails politely
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: Open /admin/nursery/plant/${fern}/change/
    digest: d70aeb75
    actions:
      - open_link: /admin/nursery/plant/${fern}/change/
        effect: {screen: Change plant}
    suggestions:
      - {type: text, in: title, value: Change plant}
  - intent: 'stub GET /admin/autocomplete/: answer 500'
    digest: bf8819fc/idle
  - intent: tap element[css=.select2-selection]
    digest: 211387dd+9fde
    actions:
      - tap: element[css=.select2-selection]
        effect: content
    errors:
      - The results could not be loaded.
    assert:
      - sentence: page contains "The results could not be loaded"
        type: text
        value: The results could not be loaded
      - {type: request, value: GET /admin/autocomplete/, with: [{field_name: keeper}]}
