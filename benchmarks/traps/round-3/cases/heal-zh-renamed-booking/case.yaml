case: 羽毛球馆
steps:
- intent: 点击立即预约
  assert: 页面包含"预约成功"
