case: 预览后取消编辑
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 打开“食堂菜单”，点击“编辑”
  - intent: 把编辑框内容改为“今日停业。”
  - intent: 点击“预览”
    assert: 预览区显示“今日停业。”
  - intent: 点击“取消”
    assert:
      - 正文仍为“今日供应：番茄炒蛋。”
      - 页面上没有“今日停业”
