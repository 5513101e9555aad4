case: 选择地毯尺寸
steps:
  - intent: 尺寸选择“1.6×2米”
    assert: 页面包含“已选：1.6×2米”
  - intent: 加入购物车
    assert: 出现“已加入购物车”提示
