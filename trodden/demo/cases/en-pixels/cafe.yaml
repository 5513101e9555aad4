# The page's tree holds no text but its title: the rest is read from its pixels.
case: Order at the coffee bar
tags: [pixels]
steps:
  - intent: Open Account
  - intent: Open Coffee bar
  - intent: Add Latte
    assert: a toast says "Latte added"
  - intent: Tap the trash icon
    assert: page does not contain "Total"
  - intent: Add Mocha
    assert: 'page contains "Total: $4.50"'
  - intent: Tap Order now
    assert: page contains "Your number is 108"
