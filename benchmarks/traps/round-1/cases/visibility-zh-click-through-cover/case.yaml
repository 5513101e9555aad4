case: 查看座位号
steps:
  - intent: 点击查看电子票
    assert: 页面包含“7排12座”
