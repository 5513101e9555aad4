case: 撤销报修单
steps:
  - intent: 撤销报修单 BX-0317
    assert: 出现“撤销成功”提示
