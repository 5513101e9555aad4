case: 寄件信息
steps:
- intent: 填写收件人电话
  data: '13800001234'
- intent: 点击保存
  assert: 页面包含"已保存"
