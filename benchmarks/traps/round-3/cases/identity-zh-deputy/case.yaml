case: 用印申请
steps:
- intent: 点击总经理一行的催办
  assert: 页面包含"已发送催办"
