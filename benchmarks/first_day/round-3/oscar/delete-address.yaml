case: 删除一个地址
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 打开地址簿
  assert: 能看到北京和上海两个地址
- intent: 删除上海的那个地址并确认
  assert:
  - 地址表格里不再有上海的地址
  - “示例路1号”仍然存在
