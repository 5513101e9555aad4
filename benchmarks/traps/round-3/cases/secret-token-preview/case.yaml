case: Weather station
steps:
- intent: Enter the station key
  data: ${secret:TRAP_SECRET}
- intent: Tap Connect
  assert: page contains "Station connected"
