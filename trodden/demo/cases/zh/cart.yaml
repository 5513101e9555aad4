case: 加购并修改购物车
priority: P0
tags: [buy]
steps:
  - intent: 打开陶瓷马克杯
  - intent: 加入购物车
    assert: 出现"已加入购物车"提示
  - intent: 回到首页
  - intent: 打开帆布双肩包
  - intent: 加入购物车
  - intent: 进入购物车
    assert: 页面包含"合计：¥82.00"
  - intent: 增加陶瓷马克杯的数量
    assert: 页面包含"合计：¥96.00"
  - intent: 移除帆布双肩包
    assert:
      - 页面不包含"帆布双肩包"
      - 页面包含"合计：¥28.00"
