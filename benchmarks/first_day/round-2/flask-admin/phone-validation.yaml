case: 手机号格式不对时不能保存客户
steps:
  - intent: 点击“创建”
  - intent: 输入姓名
    data: 吴九
  - intent: 手机号输入 12345
  - intent: 点击“保存”
    assert:
      - 手机号下方提示“请输入11位手机号”
      - 姓名输入框中仍然是“吴九”
