# More grammar for intents.
grammar:
  # Each of these lists has the name of its action.
  double_tap: double click, double click on, double tap, double tap on, 双击
  right_click: right click, right click on, 右键点击, 右键单击, 鼠标右键点击, 右击, 右键
  hover: hover, hover over, hover on, mouse over, move the mouse over, move the mouse to, 悬停, 悬停在, 悬停到, 鼠标悬停, 鼠标悬停在, 鼠标悬停到, 鼠标悬浮在, 鼠标移到, 鼠标移动到, 鼠标移入, 将鼠标悬停在, 将鼠标移到, 把鼠标移到
  toggle: 方框, 小方框, 小框, 勾选栏
  choose: choosing, selecting
  tap: answering, clicking, pressing, tapping, hitting, answer, say, 点一点, 点下, 戳
  visit: reopen, revisit, go and see, head over to, go over to, go on to, move on to, switch over to, switch back to, click through to, back to, head back to, get back to, come back to, look at, take a look at, have a look at, pull up, 返回, 切回, 切换回, 来到, 看一下, 看看, 看下
  check: ticking, check off, tick off, put a tick, put a tick in, put a check mark, 打勾, 打上勾, 打钩, 勾掉, 勾中
  uncheck: unticking, unchecking, remove the tick, remove the check mark, take the tick off, clear the checkbox, clear the tick, 去掉勾
  lead_in: let's, try, this time, go and, simply, quickly, 这次, 这回, 现在, 接下来, 顺便, 试试
  # Commentary: words that change nothing of what is done, and words that begin an aside.
  manner: over, straight, ahead, directly, properly, quickly, correctly, normally, carefully, 都, too, as well, also, again, once again, once more, one more time, a second time, this time, for real, anyway, instead, straight away, right away, at once, for now, as usual, as before, as it is, as is, without changing anything, 也, 就行, 就好, 就可以, 即可, 吧, 一次, 一遍, 看看, 试试, 再次, 重新
  reason: since, because, so it, so the, so they, 因为
  subject: i, we, he, she, they, it, this, that, there, which, who
  occasion: if asked, if prompted, if it asks, without changing, without touching, without entering, without filling, when, whenever, while, once done, once that, once it, once the, as soon as, now that
  # What keeps an aside from being commentary.
  condition: if, unless, except, but, only, until, otherwise, or, whether, 如果, 若, 除非, 除了, 但, 只, 仅, 否则, 直到
  quantifier: each, every, everyone, everybody, both, several, few, 每, 各
  picture: pencil, pen, bin, trash, trash can, cross, x, tick, checkmark, check mark, plus, minus, gear, cog, star, heart, bell, eye, funnel, magnifier, magnifying glass, floppy disk, paperclip, 铅笔, 垃圾桶, 叉, 叉号, 对勾, 对号, 加号, 减号, 齿轮, 星星, 爱心, 铃铛, 眼睛, 漏斗, 放大镜
  # What icon fonts call a shape, and what testers do.
  shape_file: file, page, document, paper, sheet, 文件, 文档, 页面
  shape_tree: sitemap, tree, hierarchy, diagram, 树, 树形, 层级
  shape_lock: lock, padlock, 锁
  shape_print: print, printer, 打印, 打印机
  shape_folder: folder, directory, 文件夹, 目录
  shape_mail: envelope, mail, letter, email, 信封, 邮件
  shape_tool: wrench, spanner, tool, 扳手
  shape_user: user, person, people, 用户
  shape_world: globe, world, earth, 地球
  shape_clock: clock, time, 时钟
  shape_grid: grid, table, tiles, 网格, 表格
  shape_chart: chart, graph, 图表
  set: overwrite
  particle: 由
  any_value: 值
  type: 追加, 补上
  # What keeps a field's text, and types after it.
  appending: append, at the end, to the end, after the existing, after the current, 追加, 末尾, 结尾, 补上
  fill_nothing: leave every field empty, leave every field blank, leave the fields empty, leave the fields blank, leave both fields empty, leave both fields blank
  # Parts of a screen that its structure shows.
  in_table: table, grid, list, listing, 表格, 列表
  in_menu: menu, sidebar, side bar, navigation, nav, navbar, navigation bar, breadcrumb, breadcrumbs, 菜单, 菜单栏, 导航, 导航栏, 侧边栏, 侧栏, 面包屑
  in_column: column, column header, column heading, column title, table header, 表头, 列头, 列标题, 列名, 列
  # What a step says of a value or a record, which its label need not.
  qualifier: both, new, valid, invalid, correct, incorrect, wrong, existing, newly, created, added, same, corresponding, relevant, whose, where, located, 新, 新的, 正确, 错误, 有效, 无效, 刚, 刚才, 刚刚, 对应, 相应, 弹出, 执行, 进行, 对
  # These make another field of the one that they stand beside.
  limiting: minimum, maximum, min, max, least, greatest, start, end, total, net, gross, 最大, 最小, 最高, 最低, 开始, 结束
  pronoun: her, his, him, 她, 他, it, that, this, the same, its, 它, 该, 此, 其, 这个, 那个, 这条, 那条, 这笔, 这篇, 这本, 刚, 刚才, 刚刚, just
concepts:
  language: lang, locale
  submit: submitting
  send: sending
  cancel: back out, back out of, cancel out, cancel out of
  confirm: go through with, 二次确认
related:
  edit: rename
