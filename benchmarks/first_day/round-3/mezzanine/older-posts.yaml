case: Page through the blog
steps:
- assert: The pager reads "Page 1 of 2"
- intent: Go to page 2
  assert: The pager reads "Page 2 of 2"
- intent: Click "read more" under Planting tulips
  assert:
  - The page heading is Planting tulips
  - The text "Set the bulbs deep in loose soil." is shown
