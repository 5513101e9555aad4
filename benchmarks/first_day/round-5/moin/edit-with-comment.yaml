case: 修改页面并留下备注
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 把“食堂菜单”的正文改成“今日供应：红烧茄子。”，备注写“更新菜品”，然后保存
    assert: 页面显示“今日供应：红烧茄子。”
  - intent: 通过“信息”查看该页的修订历史
    assert: 修订历史中有一条备注为“更新菜品”的记录
