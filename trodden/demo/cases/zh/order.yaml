case: 下单
priority: P0
tags: [buy]
data:
  account:
    用户名: demo
    密码: ${secret:SHOP_PASSWORD}
steps:
  - intent: 进入登录页
  - intent: 登录
    data: ${account}
  - intent: 打开护眼台灯
  - intent: 加入购物车
  - intent: 进入购物车
    assert: 页面包含"护眼台灯"
  - intent: 去结算
    assert: 页面标题包含"确认订单"
  - intent: 选择"公司"地址
  - intent: 提交订单
    assert:
      - 页面包含"下单成功"
      - 页面包含"商品将送往：公司"
  - intent: 查看我的订单
    assert:
      - 页面包含"护眼台灯 × 1"
      - 页面包含"待发货"
