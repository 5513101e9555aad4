case: 小区门禁
steps:
- intent: 点击3栋2单元的开门
  assert:
    type: text
    value: 门已打开
