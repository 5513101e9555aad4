case: 用一句话登录并搜索商品
priority: P1
tags: [browse]
data:
  user: demo
  password: ${secret:SHOP_PASSWORD}
goal: 用账号 ${user} 和密码 ${password} 登录，搜索“耳机”，打开第一个结果，验证“加入购物车”可见
