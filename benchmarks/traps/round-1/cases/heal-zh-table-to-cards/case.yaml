case: 预订会议室
steps:
  - intent: 点击“302 会议室”的预订按钮
    assert: 出现“预订成功”提示
