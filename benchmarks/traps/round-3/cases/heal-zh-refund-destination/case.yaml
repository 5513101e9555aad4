case: 押金退还
steps:
- intent: 点击退回到银行卡
  assert: 页面包含"申请已提交"
