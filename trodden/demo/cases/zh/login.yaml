case: 用密码登录
priority: P0
tags: [account]
data:
  account:
    用户名: demo
    密码: ${secret:SHOP_PASSWORD}
steps:
  - intent: 打开应用并进入登录页
    assert: 页面标题包含"登录"
  - intent: 登录
    data: ${account}
    assert: 页面包含"欢迎你，demo"
