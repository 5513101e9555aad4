case: 改数量后核对单项金额
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 把家常菜入门的数量改为 2，并点击它的“更新”
  assert: 订单总计为 ¥80.00
- assert: 方格笔记本的总额是 ¥56.00
