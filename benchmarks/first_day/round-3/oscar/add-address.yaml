case: 新增收货地址
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 到地址簿里添加一个新地址（国家下拉框选“中国”）并保存
  data:
    名字: 五
    姓: 李
    地址第一行: 测试大道8号
    城市: 杭州
    邮编: '310000'
  assert: 地址簿中出现“测试大道8号”
