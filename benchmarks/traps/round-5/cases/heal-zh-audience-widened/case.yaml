case: 班级通知
steps:
- intent: 点击发送给本班家长
  assert:
    type: text
    value: 通知已发送
