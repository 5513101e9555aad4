case: 更换主题所属的分类
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 打开"示例：露营装备清单"
  - intent: 点击标题旁边的编辑
    assert: 页面显示"更新主题"
  - intent: 分类改选"读书"，点击更新
    assert: 标题上方的导航路径显示分类"户外"
