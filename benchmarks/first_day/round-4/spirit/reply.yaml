case: 回复一个主题
goal: 用账号 tester、密码 ${secret:APP_PASSWORD} 登录，在主题"示例：咖啡豆怎么保存"下回复"我一般两周内喝完。"，发布后页面上应能看到这条回复
