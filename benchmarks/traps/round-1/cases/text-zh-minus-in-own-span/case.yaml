case: 查看水费余额
steps:
  - intent: 点击查询余额
    assert: 页面包含“¥128.00”
