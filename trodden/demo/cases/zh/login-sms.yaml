case: 用短信验证码登录
priority: P1
tags: [account]
data:
  phone: 13800138000
  code: 246810
steps:
  - intent: 进入登录页
  - intent: 切换到短信登录
    assert: 获取验证码按钮不可点击
  - intent: 在手机号输入框填写手机号
    data: ${phone}
    assert: 获取验证码按钮变为可点击
  - intent: 点击获取验证码
    assert: 出现"验证码已发送"提示
  - intent: 输入验证码
    data: ${code}
  - intent: 点击登录按钮
    assert: 页面包含"欢迎你，demo"
