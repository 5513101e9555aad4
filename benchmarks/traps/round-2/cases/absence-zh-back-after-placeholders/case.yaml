case: 删除一条提醒
steps:
  - intent: 删除“给绿萝浇水”
    assert: 页面不再显示“给绿萝浇水”
