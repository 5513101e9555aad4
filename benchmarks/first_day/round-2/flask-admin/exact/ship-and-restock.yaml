case: 订单发货后扣减库存
steps:
  - tap: link[name=订单]
  - tap: link[name=编辑记录][row=D2403]
  - select: select[name=状态]
    option: 已发货
  - tap: button[name=保存]
    assert: 订单列表中 D2403 的状态为“已发货”
  - tap: link[name=商品]
  - tap: link[name=编辑记录][row=入门钢笔]
  - input_text: field[name=库存]
    text: 11
  - tap: button[name=保存]
    assert: 入门钢笔的库存显示为 11
