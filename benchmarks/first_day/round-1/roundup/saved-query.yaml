case: 保存常用查询
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 搜索优先级为“紧急”的 issue，并把查询保存为“紧急问题”
    assert: 左侧“我的查询”下出现“紧急问题”
  - intent: 回到所有未解决的列表，再从侧边栏运行刚保存的查询
    assert: 结果只有“导出报表超时”和“首页加载缓慢”两条
