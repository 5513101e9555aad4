case: 申请订单退款
steps:
  - intent: 给“竹纤维毛巾”这一单申请退款
    assert: 出现“退款申请已提交”提示
