case: 从购物车删除商品
goal: 用邮箱 tester@example.com 和密码 ${secret:APP_PASSWORD} 登录，把“家常菜入门”从购物车里删掉，订单总计应变为 ¥24.00。
