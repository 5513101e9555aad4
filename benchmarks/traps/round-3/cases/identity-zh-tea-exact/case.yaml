case: 奶茶点单
steps:
- intent: 点击茉莉奶绿的加入购物车
  assert: 页面包含"购物车共1件"
