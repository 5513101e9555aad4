case: 为客户录入一张订单
steps:
  - tap: link[name=订单]
  - tap: link[name=创建]
  - input_text: field[name=订单号]
    text: D2407
  - select: select[name=客户]
    option: 孙七
  - select: select[name=商品]
    option: 自动铅笔
  - input_text: field[name=数量]
    text: 12
  - input_text: field[name=下单日期]
    text: 2024-05-20
  - tap: button[name=保存]
    assert: 提示创建记录成功
  - intent: 按订单号搜索 D2407
    assert:
      - 只有一条结果
      - {type: text, target: "cell[row=D2407][column=客户]", value: 孙七, mode: exact}
      - {type: text, target: "cell[row=D2407][column=状态]", value: 待付款, mode: exact}
