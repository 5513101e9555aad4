case: 按库存筛选商品
steps:
  - tap: link[name=添加筛选器]
  - tap: link[name=库存][below=link[name=添加筛选器]]
    assert: 出现“应用”按钮
  - select: select[value=等于]
    option: 小于
  - input_text: field[right_of=select[value=小于]]
    text: 10
  - intent: 点击“应用”
    assert:
      - 列表共有 4 条记录
      - 列表中有“方格笔记本”和“护眼台灯”
      - 列表中没有“入门钢笔”
