case: Put a preview away
steps:
  - intent: Close the ticket preview
    assert: page does not contain "Reported by the night porter"
