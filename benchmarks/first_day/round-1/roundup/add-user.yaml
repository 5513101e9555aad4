case: 增加用户
goal: 用 tester（密码 ${secret:APP_PASSWORD}）登录后增加一个用户，名字为“王五”，登录名为 wangwu，邮件地址为 wangwu@example.com，之后用户列表里应能看到 wangwu，真实姓名是王五。
