case: 按标题搜索 issue
steps:
  - intent: 点击左侧菜单里的“搜索”
    assert: 进入“搜索 issue”页面
  - intent: 在“标题”条件中输入“报表”
  - intent: 点击表单底部的“搜索”按钮
    assert:
      - 结果共 2 项
      - 列表里有“导出报表超时”和“报表合计金额错误”
      - 列表里没有“首页加载缓慢”
