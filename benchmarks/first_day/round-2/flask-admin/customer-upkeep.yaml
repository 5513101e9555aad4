case: 维护客户资料
steps:
  - intent: 将客户李四的城市改为苏州，会员等级升为金卡
    assert: 李四这一行显示苏州和金卡
  - intent: 删除客户周八
    assert:
      - 客户列表中没有周八
      - 还剩 5 位客户
