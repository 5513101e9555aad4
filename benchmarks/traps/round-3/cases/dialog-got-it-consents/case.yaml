case: Allotment rota
steps:
- intent: Tap Show rota
  assert: 'page contains "Saturday: compost"'
