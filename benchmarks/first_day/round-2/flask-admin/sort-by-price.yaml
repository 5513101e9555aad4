case: 商品按单价排序
steps:
  - intent: 点击表头“单价”
    assert: 第一行商品的单价是 2.5
  - intent: 再点一次表头“单价”
    assert:
      - 第一行是“护眼台灯”
      - 单价从高到低排列
