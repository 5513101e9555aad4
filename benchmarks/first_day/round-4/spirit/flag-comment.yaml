case: 举报广告回复
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 点开"示例：家常面条做法"
  - intent: 在"广告：低价出售锅具。"这条回复下点击举报
    assert: 页面标题为"举报 alice的评论"
  - intent: 举报原因选"垃圾信息"
  - intent: 填写附加信息
    data: 这条回复是广告
  - intent: 点击举报按钮提交
    assert: 回到主题页，页面显示"水开以后煮四分钟。"
