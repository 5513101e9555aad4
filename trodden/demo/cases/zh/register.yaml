case: 注册新用户
priority: P0
tags: [account]
data:
  name: ${fake.user_name}${random_int}
  password: Pebble-${random_int}-pw
steps:
  - intent: 打开应用并进入注册页
    assert: 页面标题包含"注册"
  - intent: 填写注册信息
    data:
      用户名: ${name}
      邮箱: ${fake.email}
      密码: ${password}
      确认密码: ${password}
  - intent: 勾选用户协议
    assert: 用户协议复选框已勾选
  - intent: 提交注册
    assert:
      - 出现"注册成功"提示
      - 页面包含"欢迎你，${name}"
