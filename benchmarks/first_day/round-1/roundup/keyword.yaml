case: 新增关键字并用于 issue
steps:
  - intent: 登录系统
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 新建一个关键字“性能”
    assert: 已有的关键字中出现“性能”
  - intent: 把 issue“导出报表超时”的关键字从“后端”换成“性能”并保存
    assert:
      - 关键字一栏的值是“性能”
      - 历史记录里有一条提到“性能”的修改
