case: 新建一条 issue
steps:
  - intent: 在左侧登录框输入用户名和密码，点击“登录”
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
    assert: 左侧显示“你好，tester”
  - intent: 点击左侧 issue 栏下的“新建”
  - intent: 标题填写“上传头像失败”，优先级选择“紧急”
  - intent: 在注记中输入问题描述
    data: 选择图片后没有反应
  - intent: 点击“提交”
    assert:
      - 页面标题包含“issue9”
      - 状态为“未读”
      - 消息区显示“选择图片后没有反应”
