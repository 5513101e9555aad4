case: 解决分配给我的 issue
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 查看分配给我的 issue
    assert: 列表共 2 项
  - intent: 把“报表合计金额错误”改为已解决，并附上注记“回归测试通过”
    assert: 消息里能看到“回归测试通过”
  - intent: 再次查看我的 issue
    assert: 列表中只剩“首页加载缓慢”一条
