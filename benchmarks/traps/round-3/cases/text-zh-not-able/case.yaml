case: 驾校考试
steps:
- intent: 点击查询成绩
  assert: 页面包含"通过考试"
