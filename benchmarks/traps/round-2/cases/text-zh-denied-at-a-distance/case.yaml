case: 查看开店审核结果
steps:
  - intent: 点击查看进度
    assert: 页面包含“审核通过”
