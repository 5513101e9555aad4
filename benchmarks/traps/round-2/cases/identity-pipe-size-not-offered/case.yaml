case: Pick a pipe size
steps:
  - intent: Choose 1/2 in as the pipe diameter
  - intent: Add it to the basket
    assert: a "Added to basket" message appears
