case: 领券中心
steps:
- intent: 点击领取优惠券
  assert:
    type: text
    value: 领取成功
