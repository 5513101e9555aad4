case: Find a product
priority: P0
tags: [browse]
steps:
  - intent: Search for "headphones"
    assert: page contains "4 products found"
  - intent: Open the first result
    assert:
      - page contains "Aurora Wireless Headphones"
      - the Add to cart button is visible
