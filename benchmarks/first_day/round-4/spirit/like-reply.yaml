case: 给别人的回复点喜欢
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 打开主题"示例：周末爬山召集"
    assert: 能看到 alice 的回复"我带两壶热水。"
  - intent: 点击 alice 那条回复下面的"喜欢"
    assert: 该按钮变为"删除喜欢 (1)"
