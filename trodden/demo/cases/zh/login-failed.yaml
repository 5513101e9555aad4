case: 密码错误时不能登录
priority: P1
tags: [account]
steps:
  - intent: 进入登录页
  - intent: 登录
    data:
      用户名: demo
      密码: wrong-${random_int}
    assert:
      - 页面包含"用户名或密码错误"
      - 页面标题包含"登录"
