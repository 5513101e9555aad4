case: 仓库盘点
steps:
- intent: 点击“查看汇总”
  assert:
    type: text
    value: 汇总已生成
    mode: contain
