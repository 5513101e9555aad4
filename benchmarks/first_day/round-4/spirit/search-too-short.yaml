case: 搜索词太短时有提示，补全后能搜到
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 点击顶部的放大镜图标
  - intent: 在搜索框输入"露营"，点击搜索按钮
    assert: 提示"搜索关键词必须大于3个字符"
  - intent: 把关键词改成"露营装备清单"，再点一次搜索
    assert:
      - 搜索结果里有"示例：露营装备清单"
      - 结果中没有"示例：周末爬山召集"
