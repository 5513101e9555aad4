case: 车辆年检
steps:
- intent: 点击“查看结果”
  assert: 页面包含"通过检验"
