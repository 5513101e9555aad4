case: 密码错误时不能登录
steps:
  - intent: 点击“登录”链接
  - intent: 输入用户名
    data: tester
  - intent: 输入错误的密码
    data: wrong-pass
  - intent: 点击登录按钮
    assert:
      - 页面提示“用户名或密码错误”
      - 页面上没有“登出”链接
