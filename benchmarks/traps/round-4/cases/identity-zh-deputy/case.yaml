case: 科室排班
steps:
- intent: 点击护士长的“撤销排班”
  assert:
    type: text
    value: 排班已撤销
    mode: contain
