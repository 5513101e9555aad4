case: 查看取件码
steps:
  - intent: 点击查看取件码
    assert: {type: state, target: 取件码 623018, value: visible}
