case: 新增商品
steps:
  - intent: 点击顶部导航的“商品”
    assert: 页面显示“列表 (13)”
  - intent: 点击“创建”
  - intent: 填写货号和名称
    data:
      货号: P201
      名称: 荧光笔
  - select: select[name=分类]
    option: 书写工具
  - intent: 单价填 5.5，库存填 90
  - intent: 勾选“上架”
    assert: “上架”复选框处于选中状态
  - intent: 点击“保存”
    assert:
      - 出现“创建记录成功”提示
      - 页面显示“列表 (14)”
