case: 移除群成员
steps:
  - intent: 点击岑晓右侧的移除按钮
    assert: 出现“已移出群聊”提示
