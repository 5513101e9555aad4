case: 调整班次
steps:
  - intent: 点击改为晚班
    assert: 页面包含“周三：晚班”
