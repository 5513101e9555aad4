case: 密码错误时不能登录
steps:
- intent: 在登录区域输入邮箱
  data: tester@example.com
- intent: 在登录区域输入错误的密码
  data: wrong-pass-1
- intent: 点击“登陆”按钮
  assert:
  - 页面提示“请输入一个正确的”用户名和密码
  - 仍停留在“登陆或注册”页面
