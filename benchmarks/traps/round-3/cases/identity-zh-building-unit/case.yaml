case: 小区门禁
steps:
- intent: 点击3号楼2单元的开门
  assert: 页面包含"门已打开"
