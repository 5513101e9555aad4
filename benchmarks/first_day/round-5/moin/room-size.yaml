case: 查看会议室容量
steps:
  - intent: 打开“会议室”
    assert: 表格里有青松、翠竹、红梅三间会议室
  - intent: 查看表格
    assert: “翠竹”的人数是 20
