case: 查看未分配的 issue
steps:
  - intent: 点击左侧“未分配未解决的”
    assert: 列表中有“支持深色模式”
  - intent: 点击“希望增加快捷键”
    assert: 该 issue 的状态是 deferred
