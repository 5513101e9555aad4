case: 修改个人信息
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击“我的信息”
    assert: 登录名为 tester
  - intent: 填写电话和组织
    data:
      电话: 010-5550123
      组织: 质量保障部
  - intent: 点击“提交变动”
  - intent: 打开“用户列表”
    assert: tester 的组织显示为“质量保障部”，电话号码为 010-5550123
