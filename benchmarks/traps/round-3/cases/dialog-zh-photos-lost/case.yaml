case: 巡检记录
steps:
- intent: 点击提交巡检
- intent: 点击查看记录
  assert: 页面包含"巡检已完成"
