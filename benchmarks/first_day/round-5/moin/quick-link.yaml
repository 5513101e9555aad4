case: 把页面加入快捷链接
goal: 用账号 tester、密码 ${secret:APP_PASSWORD} 登录，打开“值班表”并点击“添加链接”，之后该处应变为“删除链接”。
