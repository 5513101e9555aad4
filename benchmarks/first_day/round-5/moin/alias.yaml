case: 在设置中填写别名
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 进入设置里的用户设置，把别名设为“测试员小林”并保存
  - intent: 重新打开用户设置
    assert: 别名一栏的内容是“测试员小林”
