case: 编辑用户资料
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 点击“编辑资料”
- intent: 名字填“小明”，姓填“王”
- intent: 点击保存
  assert:
  - 回到用户资料页
  - 名称一栏包含“小明”
