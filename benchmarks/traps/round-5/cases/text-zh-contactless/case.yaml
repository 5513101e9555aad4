case: 生鲜到家
steps:
- intent: 点击查看配送状态
  assert:
    type: text
    value: 配送已完成
