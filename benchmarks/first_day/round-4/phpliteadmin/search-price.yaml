case: Search for books above a price
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Open the books table
  - intent: Click the Search tab
  - intent: Set the operator for price to ">"
  - intent: Type 30 as the price value
  - intent: Click the Search button
    assert:
      - 'The result summary says "Total: 2"'
      - Sample Comet Guide and Sample Fossils are listed
      - Sample Atlas is not listed
