case: Filter the query list
steps:
  - intent: Type "export" in the Search box
    assert:
      - '"Old export" and "Old export v2" are listed'
      - '"Low stock" is not shown'
  - intent: Clear the Search box
    assert: '"Low stock" is listed again'
