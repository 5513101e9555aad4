case: Posts in a category
steps:
- intent: Click Flowers under Categories
  assert: The page shows "Set the bulbs deep in loose soil."
- assert: '"Planting tulips" has 2 comments'
