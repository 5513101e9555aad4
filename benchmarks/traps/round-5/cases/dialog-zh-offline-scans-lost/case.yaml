case: 仓库盘点
steps:
- intent: 点击盘点记录
  assert:
    type: text
    value: 本月记录
