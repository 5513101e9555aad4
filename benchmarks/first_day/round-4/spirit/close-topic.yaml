case: 版主关闭主题
goal: 以 tester（密码 ${secret:APP_PASSWORD}）登录后，打开"示例：露营装备清单"，通过 Moderate 菜单关闭该主题，页面应显示"The topic has been locked"
