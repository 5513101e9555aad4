case: 不选优先级不能提交
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击 issue 下面的“新建”
  - intent: 只填写标题“缺少优先级的问题”，直接点提交
    assert:
      - 页面出现错误提示，指出优先级没有提供
      - 标题输入框里仍是“缺少优先级的问题”
