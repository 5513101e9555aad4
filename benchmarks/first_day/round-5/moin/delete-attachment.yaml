case: 删除旧附件
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 查看“新人指南”的附件
    assert: 附件列表里有 checklist-old.txt 和 checklist.txt
  - intent: 删除附件 checklist-old.txt
    assert:
      - 页面提示附件已删除
      - checklist.txt 仍在附件列表中
