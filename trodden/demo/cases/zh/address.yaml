case: 新增并删除收货地址
priority: P1
tags: [account]
data:
  account:
    用户名: demo
    密码: ${secret:SHOP_PASSWORD}
  street: 果园路 ${random_int} 号
steps:
  - intent: 进入登录页
  - intent: 登录
    data: ${account}
  - intent: 切换到"我的"
  - intent: 打开收货地址
    assert: 页面包含"公司"
  - intent: 点击新增地址
  - intent: 填写地址信息
    data:
      标签: 老家
      手机号: ${fake.phone_number}
      城市: 成都
      详细地址: ${street}
  - intent: 保存
    assert:
      - 出现"地址已保存"提示
      - 页面包含"${street}, 成都"
  - intent: 删除"公司"这个地址
    assert: 页面包含"确定删除这个地址吗"
  - intent: 确认删除
    assert:
      - 页面不包含"公司"
      - 页面包含"仓库"
