case: 查看历史版本
steps:
  - intent: 打开“报销制度”
    assert: 页面显示“发票须在 30 天内提交。”
  - intent: 点击“信息”
    assert: 出现“修订历史”
  - intent: 点击第 1 版那一行的“查看”
    assert: 页面显示“出差住宿每晚上限 450 元。”
