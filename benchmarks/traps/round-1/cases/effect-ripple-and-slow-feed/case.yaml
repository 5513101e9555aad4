case: Watch an auction lot
steps:
  - intent: Tap Add to watchlist
    assert: page contains "Watchlist"
