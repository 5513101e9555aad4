case: 搜索商品
priority: P0
tags: [browse]
steps:
  - intent: 搜索"耳机"
    assert: 页面包含"共找到 4 件商品"
  - intent: 打开第一个结果
    assert:
      - 页面包含"极光无线耳机"
      - 加入购物车按钮可见
