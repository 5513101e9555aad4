case: Recipe editor
steps:
- intent: Tap Save privately
  assert: page contains "Recipe stored"
