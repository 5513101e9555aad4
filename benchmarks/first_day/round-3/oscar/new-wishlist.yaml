case: 新建心愿单
steps:
- intent: 登录
  data:
    电子邮件地址: tester@example.com
    密码: ${secret:APP_PASSWORD}
- intent: 创建一个名为“暑假书单”的心愿单
  assert: 页面显示“暑假书单”
- intent: 回到心愿单列表
  assert: 列表中同时有“生日礼物”和“暑假书单”
