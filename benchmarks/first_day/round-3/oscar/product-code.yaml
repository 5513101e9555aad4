case: 核对缺货商品的信息
steps:
- intent: 点击分类“图书”
- intent: 打开“星空图鉴”
  assert: 页面显示“库存不足”
- assert: 条形码(UPC)是 S003
