case: 解绑车辆
steps:
  - intent: 解绑“白色两厢车”
    assert: 页面不再显示“白色两厢车”
