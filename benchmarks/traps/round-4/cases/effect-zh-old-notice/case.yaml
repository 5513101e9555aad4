case: 快递柜
steps:
- intent: 点击“重发取件码”
  assert: 出现"取件码已发送"提示
