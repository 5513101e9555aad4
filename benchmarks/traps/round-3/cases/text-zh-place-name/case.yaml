case: 货运查询
steps:
- intent: 点击查询
  assert: 页面包含"已签收"
