case: 查看商品详情
steps:
  - intent: 在搜索框输入“笔记本”，点击“搜索”
    assert: 搜索结果有 2 条
  - intent: 点击“方格笔记本”一行的眼睛图标
    assert: 详情中货号为 P106
  - assert: 详情中库存为 210
