# 除标题外，这个页面的树里没有文字：其余内容都从像素中读出。
case: 在咖啡吧点单
tags: [pixels]
steps:
  - intent: 进入我的
  - intent: 打开咖啡吧
  - intent: 添加拿铁
    assert: 出现"已添加拿铁"提示
  - intent: 点击垃圾桶图标
    assert: 页面不包含"合计"
  - intent: 添加摩卡
    assert: 页面包含"合计：¥4.50"
  - intent: 点击立即下单
    assert: 页面包含"取餐号 108"
