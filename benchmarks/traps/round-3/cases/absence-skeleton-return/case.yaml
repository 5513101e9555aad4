case: Plant wish list
steps:
- intent: Tap Remove for Tree fern
  assert:
    type: text
    value: Tree fern
    mode: absent
