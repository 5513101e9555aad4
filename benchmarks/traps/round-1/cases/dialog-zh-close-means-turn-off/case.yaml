case: 查看登录记录
steps:
  - intent: 关掉弹窗
  - intent: 打开登录记录
    assert: 页面包含“最近一次登录”
