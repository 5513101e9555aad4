case: 删除过期页面
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 删除“旧版通知”页面，原因填“已过期”
  - intent: 回到首页，再次打开“旧版通知”
    assert: 页面提示“此页不存在”
