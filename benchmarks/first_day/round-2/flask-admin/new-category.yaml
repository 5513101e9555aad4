case: 在弹窗中新增商品分类
steps:
  - intent: 点击左上角的菜单按钮展开导航
    assert: 可以看到“基础资料”
  - intent: 点击“基础资料”，再点“商品分类”
    assert: 列表中有“节日礼品”
  - intent: 点击“创建”
    assert: 弹出“创建新记录”窗口
  - intent: 填写名称和备注
    data:
      名称: 美术用品
      备注: 颜料和画纸
  - intent: 点击“保存”
    assert:
      - 弹窗已关闭
      - 列表中出现“美术用品”
