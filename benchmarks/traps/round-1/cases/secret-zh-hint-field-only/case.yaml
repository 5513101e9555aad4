case: 给共享相册设置密码
steps:
  - intent: 填写密码
    data: ${secret:TRAP_SECRET}
  - intent: 点击保存
    assert: 出现“已保存”提示
