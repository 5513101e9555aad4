case: 常用车辆
steps:
- intent: 点击白色轿车的删除
  assert:
    type: text
    value: 白色轿车
    mode: absent
