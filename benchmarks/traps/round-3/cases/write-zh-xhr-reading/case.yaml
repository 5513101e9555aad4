case: 燃气抄表
steps:
- intent: 填写本期读数
  data: '1482'
- intent: 点击上报
  assert: 出现"上报成功"提示
