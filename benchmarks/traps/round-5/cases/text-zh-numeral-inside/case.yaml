case: 年假查询
steps:
- intent: 点击查询余额
  assert:
    type: text
    value: 三天
