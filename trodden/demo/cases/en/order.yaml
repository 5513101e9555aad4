case: Place an order
priority: P0
tags: [buy]
data:
  account:
    username: demo
    password: ${secret:SHOP_PASSWORD}
steps:
  - intent: Go to the login page
  - intent: Log in
    data: ${account}
  - intent: Open Desk Lamp
  - intent: Add it to the cart
  - intent: Open the cart
    assert: page contains "Desk Lamp"
  - intent: Check out
    assert: page title contains "Review order"
  - intent: Choose the Office address
  - intent: Place the order
    assert:
      - page contains "Thank you for your order"
      - page contains "on its way to Office"
  - intent: View my orders
    assert:
      - page contains "Desk Lamp × 1"
      - page contains "Awaiting shipment"
