case: Find a desk
steps:
  - intent: Type in the search box
    data: desk
  - intent: Press Search
    assert: {type: text, target: search results, value: Walnut standing desk}
