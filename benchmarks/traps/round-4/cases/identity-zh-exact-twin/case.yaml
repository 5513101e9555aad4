case: 门店菜单
steps:
- intent: 点击“拿铁”这一行的“下架”
  assert:
    type: text
    value: 商品已下架
    mode: contain
