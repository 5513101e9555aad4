case: 修改自己主题的标题
steps:
  - intent: 登录论坛
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 把主题"示例：旧书交换活动"的标题改为"旧书交换改到周日"
    assert: 主题页的标题显示"旧书交换改到周日"
  - intent: 回到论坛首页
    assert:
      - 主题列表里有"旧书交换改到周日"
      - 原来的"示例：旧书交换活动"已经不在列表里
