case: Tidy the wishlist
steps:
  - intent: Remove Trail pump
    assert:
      - a "Removed from wishlist" message appears
      - page contains "Saddle bag"
