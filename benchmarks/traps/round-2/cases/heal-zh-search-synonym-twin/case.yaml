case: 查快递
steps:
  - intent: 输入运单号
    data: YD20817
  - intent: 点击搜索
    assert: 页面包含“包裹已到达分拣中心”
