case: 体检须知
steps:
- intent: 点击展开须知
  assert: 页面包含"请空腹八小时"
