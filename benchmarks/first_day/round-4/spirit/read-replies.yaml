case: 查看主题下的回复
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 点击"示例：本月共读书单"
    assert: 页面标题包含"本月共读书单"
  - assert: bob 的回复内容是"这个月读三本小说。"
