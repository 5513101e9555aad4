case: 预约羽毛球场
steps:
  - intent: 点击提交预约
  - intent: 打开预约详情
    assert: 页面包含“周六 10:00 3号场”
