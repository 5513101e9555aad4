case: 生成月度报表
steps:
  - intent: 点击生成报表
    assert: 页面包含“月度报表”
