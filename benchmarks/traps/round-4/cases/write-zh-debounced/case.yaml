case: 宿舍用电
steps:
- intent: 勾选“余额不足提醒”
  assert:
    type: state
    target: 余额不足提醒
    value: checked
