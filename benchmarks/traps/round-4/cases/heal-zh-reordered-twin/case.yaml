case: 会议室预订
steps:
- intent: 点击“青竹厅”的“预订”
  assert:
    type: text
    value: 预订成功
    mode: contain
