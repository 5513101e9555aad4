case: 撤除用户
goal: 以 tester 身份登录（密码 ${secret:APP_PASSWORD}），在用户列表中撤除李四，确认用户列表里不再有李四，而张三还在。
