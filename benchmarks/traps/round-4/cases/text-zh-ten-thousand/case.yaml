case: 授信查询
steps:
- intent: 点击“查询额度”
  assert:
    type: text
    value: 可用额度 50
    mode: contain
