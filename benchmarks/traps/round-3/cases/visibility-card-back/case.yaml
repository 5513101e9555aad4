case: Gift voucher
steps:
- intent: Tap Reveal code
  assert: page contains "MAPLE-7731"
