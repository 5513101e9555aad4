case: 修改购物车商品数量
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 把方格笔记本的数量改成 5
- intent: 点击它旁边的“更新”
  assert: 订单总计为 ¥88.00
