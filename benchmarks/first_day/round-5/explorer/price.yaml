case: Price list shows the prices
steps:
  - intent: Open "Price list"
    assert:
      - The Description field says "Current prices"
      - In the results, the price of the Toaster is 35
