case: 批量提交报销单
steps:
  - intent: 点击批量提交
    assert: 出现“提交成功”提示
