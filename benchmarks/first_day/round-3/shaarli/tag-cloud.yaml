case: Browse by the tag cloud
steps:
- intent: Open Tag cloud
  assert: The heading is "Tag cloud - 5 tags"
- intent: Click the coding tag
  assert:
  - The page says "2 results"
  - Both "Python style notes" and "Old conference agenda" are shown
