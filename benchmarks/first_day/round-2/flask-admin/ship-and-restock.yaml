case: 订单发货后扣减库存
steps:
  - intent: 把订单 D2403 的状态改为已发货
    assert: 订单列表中 D2403 的状态为“已发货”
  - intent: 到商品列表把入门钢笔的库存改成 11
    assert: 入门钢笔的库存显示为 11
