case: 新建页面
steps:
  - intent: 登录
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击首页里的“年会筹备”链接
    assert: 页面提示“此页不存在”
  - intent: 点击“创建新网页”
  - intent: 清空编辑框并输入正文
    data: 年会定于一月十八日举行。
  - intent: 点击保存
    assert:
      - 页面显示“年会定于一月十八日举行。”
      - 不再提示“此页不存在”
