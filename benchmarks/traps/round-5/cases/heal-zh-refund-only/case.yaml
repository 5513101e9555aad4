case: 售后服务
steps:
- intent: 点击申请退货退款
  assert:
    type: text
    value: 申请已提交
