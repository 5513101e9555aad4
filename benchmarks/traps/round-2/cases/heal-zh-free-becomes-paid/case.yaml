case: 领取骑行月卡
steps:
  - intent: 点击免费领取
    assert: 页面包含“月卡已到账”
