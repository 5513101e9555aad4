case: 门店招聘
steps:
- intent: 下架店长职位
  assert:
    type: text
    value: 职位已下架
