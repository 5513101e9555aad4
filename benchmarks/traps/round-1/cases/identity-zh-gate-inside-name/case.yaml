case: 停用门禁
steps:
  - intent: 把南门停用
    assert: 出现“已停用”提示
