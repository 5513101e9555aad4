case: 更改默认地址
steps:
  - intent: 点击设为默认
    assert: 页面包含“默认地址：望溪里2栋”
