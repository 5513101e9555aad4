case: 逐项填写并注册
priority: P1
tags: [account]
data:
  name: ${fake.user_name}${random_int}
  email: ${fake.email}
  password: Pebble-${random_int}-pw
steps:
  - intent: 进入注册页
    assert: {type: state, target: 确认密码输入框, value: visible}
  - intent: 输入用户名
    data: ${name}
    assert: {type: text, target: 用户名输入框, value: "${name}", mode: exact}
  - intent: 输入邮箱
    data: ${email}
  - intent: 输入密码
    data: ${password}
  - intent: 在确认密码输入框再次输入密码
    data: ${password}
  - intent: 勾选同意用户协议
    assert: {type: state, target: 用户协议复选框, value: checked}
  - intent: 点击注册按钮
    assert:
      - {type: toast, value: 注册成功}
      - {type: text, value: "欢迎你，${name}", mode: contain}
      - {type: text, value: 会员专享更多好价, mode: absent, soft: true}
