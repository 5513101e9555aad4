case: Vet dispensary
steps:
- intent: Tap Dispense for Calmavet 5 mg
  assert: page contains "Label queued"
