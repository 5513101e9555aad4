case: 提交开票申请
steps:
  - intent: 点击提交
    assert: 出现“提交成功”提示
