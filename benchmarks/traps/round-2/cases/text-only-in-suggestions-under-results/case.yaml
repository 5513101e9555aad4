case: Search for a desk
steps:
  - intent: Type the search term
    data: desk
  - intent: Tap Search
    assert: {type: text, target: search results, value: Walnut desk}
