case: 设备连接
steps:
- intent: 点击“连接”
  assert: 页面包含"耳机已连接"
