case: 众筹进度
steps:
- intent: 点击查看进度
  assert:
    type: text
    value: 已筹金额 35
