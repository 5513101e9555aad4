case: 话费充值
steps:
- intent: 点击“立即充值”
  assert: 出现充值成功的提示
