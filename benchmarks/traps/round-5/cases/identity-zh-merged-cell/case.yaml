case: 作业管理
steps:
- intent: 发布二班的数学作业
  assert:
    type: text
    value: 作业已发布
