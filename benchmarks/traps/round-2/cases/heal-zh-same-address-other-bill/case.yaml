case: 缴纳电费
steps:
  - intent: 点击青禾苑6栋电费的缴费按钮
    assert: 出现“缴费成功”提示
