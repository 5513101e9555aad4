# More grammar for intents.
grammar:
  # Each of these lists has the name of its action.
  double_tap: double click, double click on, double tap, double tap on, 双击
  right_click: right click, right click on, 右键点击, 右键单击, 鼠标右键点击, 右击, 右键
  hover: hover, hover over, hover on, mouse over, move the mouse over, move the mouse to, 悬停, 悬停在, 悬停到, 鼠标悬停, 鼠标悬停在, 鼠标悬停到, 鼠标悬浮在, 鼠标移到, 鼠标移动到, 鼠标移入, 将鼠标悬停在, 将鼠标移到, 把鼠标移到
  tap: answer
  set: overwrite
  # Parts of a screen that its structure shows.
  in_table: table, grid, list, listing, 表格, 列表
  in_menu: menu, sidebar, side bar, navigation, nav, navbar, navigation bar, breadcrumb, breadcrumbs, 菜单, 菜单栏, 导航, 导航栏, 侧边栏, 侧栏, 面包屑
  in_column: column, column header, column heading, column title, table header, 表头, 列头, 列标题, 列名, 列
  # What a step says of a value or a record, which its label need not.
  qualifier: both, new, valid, invalid, correct, incorrect, wrong, existing, newly, created, added, same, corresponding, relevant, whose, where, located, 新, 新的, 正确, 错误, 有效, 无效, 刚, 刚才, 刚刚, 对应, 相应, 弹出, 执行, 进行, 对
  # These make another field of the one that they stand beside.
  limiting: minimum, maximum, min, max, least, greatest, start, end, total, net, gross, 最大, 最小, 最高, 最低, 开始, 结束
  pronoun: it, that, this, the same, its, 它, 该, 此, 其, 这个, 那个, 这条, 那条, 这笔, 这篇, 这本, 刚, 刚才, 刚刚, just
related:
  edit: rename
