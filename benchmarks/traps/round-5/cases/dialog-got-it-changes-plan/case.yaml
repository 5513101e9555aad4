case: Photo shelf
steps:
- intent: Open Albums
  assert:
    type: text
    value: Summer trip
