case: 把商品加入购物车
steps:
  - intent: 点击加入购物车
    assert: 页面包含“购物车”
