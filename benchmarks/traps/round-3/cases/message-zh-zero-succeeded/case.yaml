case: 学员导入
steps:
- intent: 点击开始导入
  assert: 出现成功提示
