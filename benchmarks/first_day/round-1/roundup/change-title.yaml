case: 修改 issue 标题
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击“首页加载缓慢”
  - intent: 把标题改成“首页加载超过八秒”，点击“提交变动”
  - intent: 点击“所有未解决的”
    assert: “首页加载超过八秒”这一行的“分配给”是 lisi
