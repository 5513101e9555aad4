case: 客户名单
steps:
- intent: 点击开始导入
  assert: 出现导入成功的提示
