case: Ferry crossings
steps:
- intent: Book the crossing from Oban to Craignure
  assert: page contains "Seat held"
