case: 按分类筛选主题
steps:
  - intent: 输入用户名和密码
    data:
      用户名: tester
      密码: ${secret:APP_PASSWORD}
  - intent: 点击"登入"按钮
  - intent: 展开"全部分类"下拉菜单
  - intent: 选择"美食"
    assert:
      - 列表中有"示例：咖啡豆怎么保存"和"示例：家常面条做法"
      - 列表中不再显示"示例：本月共读书单"
