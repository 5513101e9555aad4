case: 结算下单
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 去结算，配送到北京的地址，一直继续到订单预览页
  assert:
  - 预览页显示“示例路1号”
  - 订单总计是 ¥52.00
- intent: 提交订单
  assert: 页面标题包含“确认”
