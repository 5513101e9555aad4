case: 门禁管理
steps:
- intent: 点击3栋2单元的“远程开门”
  assert:
    type: text
    value: 门已打开
    mode: contain
