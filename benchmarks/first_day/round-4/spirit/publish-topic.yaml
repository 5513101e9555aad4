case: 发布新主题
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
    assert: 首页显示"创建主题"按钮
  - intent: 点击创建主题
    assert: 进入"发布主题"页面
  - intent: 填写标题
    data: 秋季骑行路线征集
  - intent: 分类选择"户外"
  - intent: 在评论框里输入正文
    data: 欢迎推荐五十公里以内的路线。
  - intent: 点击发布
    assert:
      - 页面标题包含"秋季骑行路线征集"
      - 正文显示"欢迎推荐五十公里以内的路线。"
