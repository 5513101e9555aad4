case: 维护客户资料
steps:
  - tap: link[name=编辑记录][row=李四]
  - input_text: field[name=城市]
    text: 苏州
  - select: select[name=会员等级]
    option: 金卡
  - tap: button[name=保存]
    assert: 李四这一行显示苏州和金卡
  - tap: button[name=删除记录][row=周八]
  - tap: button[name=OK][dialog]
    assert:
      - 客户列表中没有周八
      - 还剩 5 位客户
