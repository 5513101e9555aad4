case: 修改订单数量
steps:
  - intent: 点击订单 D2405 的铅笔图标
  - intent: 把数量改为 3
  - intent: 点击“保存”
    assert: 订单 D2405 的数量为 3
  - assert: 订单 D2405 的状态为“待发货”
