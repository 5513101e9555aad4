case: See this week's vegetables
steps:
  - intent: Dismiss the popup
  - intent: Open Box contents
    assert: page contains "Rainbow chard"
