case: 车辆管理
steps:
- intent: 移除白色货车
  assert:
    type: text
    value: 白色货车
    mode: absent
