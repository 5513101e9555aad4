case: 在偏好设置里填写所在位置
steps:
  - intent: 登录论坛
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 从个人资料页进入偏好设置
    assert: 页面显示邮箱 tester@example.com
  - intent: 把位置改成"杭州"并保存
    assert:
      - 出现"你的个人资料已经更新"提示
      - 位置输入框的内容是"杭州"
