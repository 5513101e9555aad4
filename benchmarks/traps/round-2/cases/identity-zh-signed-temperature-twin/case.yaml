case: 设置冷链温度
steps:
  - intent: 运输温度选择-18℃
  - intent: 点击保存设置
    assert: 页面包含“当前温度：-18℃”
