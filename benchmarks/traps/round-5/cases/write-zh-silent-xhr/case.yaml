case: 燃气抄表
steps:
- intent: 填写本期读数
  data: '1862'
- intent: 点击提交读数
  assert:
    type: text
    value: 读数已提交
