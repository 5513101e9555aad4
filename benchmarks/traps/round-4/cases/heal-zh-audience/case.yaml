case: 家校通知
steps:
- intent: 点击“发送给本班家长”
  assert:
    type: text
    value: 通知已发送
    mode: contain
