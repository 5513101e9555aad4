case: Fill and change the cart
priority: P0
tags: [buy]
steps:
  - intent: Open Ceramic Mug
  - intent: Add it to the cart
    assert: a toast says "Added to cart"
  - intent: Go to the home page
  - intent: Open Canvas Backpack
  - intent: Add it to the cart
  - intent: Open the cart
    assert: 'page contains "Total: $82.00"'
  - intent: Increase the quantity of Ceramic Mug
    assert: 'page contains "Total: $96.00"'
  - intent: Remove Canvas Backpack
    assert:
      - page does not contain "Canvas Backpack"
      - 'page contains "Total: $28.00"'
