case: 管理员新增分类
steps:
  - intent: 登录论坛
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 进入管理中心的分类列表
    assert: 页面显示"分类列表"
  - intent: 创建一个新分类并保存
    data:
      标题: 摄影
      描述: 分享照片和器材
    assert: 分类列表中出现"摄影"
