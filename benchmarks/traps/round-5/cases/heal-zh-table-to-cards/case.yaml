case: 会议室预订
steps:
- intent: 预订听涛厅
  assert:
    type: text
    value: 预订成功
