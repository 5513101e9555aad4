case: 页面改名
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 打开“食堂菜单”
  - intent: 在“更多操作”下拉框中选择“改名”
    assert: 页面询问“真的要重命名此页？”
  - intent: 把新名称改为“本周菜单”
  - intent: 点击“改名”按钮
    assert:
      - 页面标题是“本周菜单”
      - 正文仍然是“今日供应：番茄炒蛋。”
