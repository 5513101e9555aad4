case: 撤回报销申请
steps:
  - intent: 撤回这笔报销申请
    assert: 出现“操作成功”提示
