case: Mark a query as a favorite
steps:
  - intent: Click the heart in the "Low stock" row
  - intent: Open Favorites
    assert:
      - The heading reads "Favorite Queries"
      - Both "Low stock" and "Price list" are listed
