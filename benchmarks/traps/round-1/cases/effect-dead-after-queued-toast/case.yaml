case: Save a walk and download its map
steps:
  - intent: Save the route
    assert: a "Route saved" message appears
  - intent: Tap Download map
    assert: page contains "Ridge loop"
