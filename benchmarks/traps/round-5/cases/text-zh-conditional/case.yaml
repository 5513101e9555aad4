case: 居住证办理
steps:
- intent: 点击查询进度
  assert:
    type: text
    value: 审核通过
