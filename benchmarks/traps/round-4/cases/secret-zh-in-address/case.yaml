case: 路由器登录
steps:
- intent: 输入管理密码
  data: ${secret:TRAP_SECRET}
- intent: 点击“登录”
  assert:
    type: text
    value: 网络状态
    mode: contain
