case: 新增一位银卡客户
steps:
  - tap: link[name=客户]
  - tap: link[name=创建]
  - input_text: field[name=姓名]
    text: 郑十
  - input_text: field[name=手机号]
    text: "10000000010"
  - input_text: field[name=城市]
    text: 南京
  - select: select[name=会员等级]
    option: 银卡
  - tap: button[name=保存]
    assert: 客户列表中应能看到郑十
