case: 从详情页加入购物车
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 点击商品“黑色钢笔”
  assert:
  - 价格显示为 ¥60.00
  - 页面显示“库存 3 件”
- intent: 点击“添加至购物车”
  assert: 顶部购物车金额变为 ¥112.00
