case: 分配 issue 并修改状态
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 在列表中点击“帮助文档有错别字”
  - intent: “分配给”选择 zhangsan
  - intent: 把状态改为“进行中”，点击“提交变动”
    assert: 抄送列表中自动加上了 zhangsan
  - intent: 点击左侧“所有未解决的”
    assert: “帮助文档有错别字”这一行的状态是进行中，分配给 zhangsan
