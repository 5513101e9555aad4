# The phrases from which intents and assertion sentences are built.
# Stored checks are evaluated by this file, so put new words in another one of this folder.
grammar:
  filler: a, an, the, this, that, these, those, to, of, in, on, at, for, with, and, or, from, by, into, my, your, our, their, its, it, is, are, be, please, now, i, i'm, you, btn, button, ic, icon, img, iv, tv, et, 的, 了, 请, 一下, 一个, 一条, 一张, 一项, 这个, 那个, 这条, 这笔, 这份, 这张, 这篇, 这项, 这件, 该, 立即, 马上, 去, 我, 您, 你, 和, 与, 按钮, 图标, me, 我的
  # Words for a kind of thing or for its looks, which a label may have or lack.
  generic: page, screen, view, list, section, area, panel, form, record, entry, item, row, card, tile, cell, option, feature, function, app, application, site, menu, tab, link, setting, settings, details, info, information, category, management, summary, overview, example, demo, changes, one, text, label, value, current, main, primary, big, large, small, round, blue, green, red, orange, yellow, purple, black, white, grey, gray, enter, input, type, here, required, optional, 页面, 页, 界面, 列表, 区域, 板块, 模块, 面板, 表单, 记录, 条目, 卡片, 选项, 功能, 应用, 菜单, 入口, 设置, 详情, 信息, 分类, 分组, 栏目, 管理, 示例, 内容, 当前, 输入, 填写, 必填, 选填, 变动, 变更
  # Generic words that do tell two things apart when each has one.
  colour: blue, green, red, orange, yellow, purple, black, white, grey, gray
  size: big, large, small
  # What a label may begin with and still say only where it leads.
  leads_to: proceed to, continue to, go to, 前往, 继续前往
  # Around a clause
  lead_in: please, now, first, firstly, then, next, finally, lastly, also, just, and, after that, afterwards, try to, attempt to, i want to, i need to, we, i, you, the user, user, the tester, should, can, 请, 先, 首先, 然后, 接着, 再, 最后, 随后, 之后, 尝试, 试着, 用户, 帮我, 直接, i will, i'll, let me, need to, will
  then: and then, and, then, after that, afterwards, and finally, 并且, 并, 然后, 然后再, 之后, 以后, 接着, 随后, 最后, 再, 后, 后再, 且
  purpose: in order to, so that, so as to, so i can, so you can, which, because, 以便, 以此, 用于, 从而, 为了, will, which will, that will
  purpose_verb: proceed, continue, go, open, view, see, show, reveal, display, access, navigate, return, get, begin, start, initiate, complete, finish, confirm, submit, save, select, choose, enter, type, input, focus, activate, enable, disable, dismiss, close, expand, collapse, add, create, remove, delete, clear, edit, change, set, switch, toggle, find, search, check, verify, bring, move, make, apply, log, sign, send, launch, exit, leave, skip, cancel, accept, allow, update, manage, explore, browse, load, trigger, advance, review, reach, perform, increase, decrease, place, play, turn, filter, sort, share, look, locate, prepare, ensure, acknowledge, hide, configure, customize, adjust, use, mark, pick, read, learn, try
  by_means: with, using, via, as, by tapping, by clicking, by pressing, by choosing, 用, 以, 通过
  article: the, a, an, my, your, our, its, this, that, their, another, some, 一个, 这个, 那个, 该
  particle: s, onto, of the two, of the three, of the four, 找到, 这, 那, 把, 将, 到, 至, 为, 给, 从, 在, 掉
  # What any request for confirmation may say.
  asking: do, want, wish, really, would, like, will, can, cannot, not, undone, action, continue, proceed, permanently, 是否, 要, 吗, 此, 操作, 后, 将, 无法, 不可, 恢复, 撤销, 提示, 温馨提示
  times: times, time, once, twice, thrice, in a row, 次, 遍, 连续
  # Verbs
  tap: tap, tap on, click, click on, press, press on, hit, touch, push, use, 点击, 点一下, 点按, 单击, 轻点, 轻触, 按下, 按一下, 点, 按
  visit: open, open up, go to, go into, go back to, return to, navigate to, head to, switch to, jump to, move to, visit, view, show, see, launch, access, browse, bring up, 打开, 点开, 点进, 进入, 进到, 前往, 转到, 跳转到, 跳转至, 切换到, 切换至, 切到, 回到, 返回到, 查看, 访问, 启动, 浏览, 去, 到
  choose: select, choose, pick, 选择, 选中, 选取, 选
  expand: expand, unfold, collapse, 展开, 收起
  long_press: long press, long press on, long tap, long tap on, long click, press and hold, tap and hold, touch and hold, hold, hold down, 长按, 按住
  check: check, tick, turn on, switch on, toggle on, enable, activate, 勾选, 勾上, 开启, 启用
  uncheck: uncheck, untick, unselect, deselect, turn off, switch off, toggle off, disable, deactivate, 取消勾选, 取消选中, 取消选择, 去掉勾选, 不勾选, 关闭, 关掉, 停用, 禁用
  flip: toggle, flip, 切换
  type: type, type in, enter, input, fill, fill in, fill out, write, key in, put, provide, supply, give, specify, paste, retype, re-enter, repeat, append, 输入, 填写, 填入, 键入, 录入, 填上, 写入, 写上, 填, 再输一遍, 再输入, 输, 再次输入, 重新输入, 再次填写
  retype: retype, re-enter, repeat, 再输一遍, 再输入, 再次输入, 再次填写
  set: set, change, replace, update, modify, edit, rename, name, 修改, 更改, 设置, 更新, 替换
  becomes: 改成, 改为, 修改为, 修改成, 更改为, 设为, 设置为, 设置成, 设成, 换成, 替换为, 更新为, 填为, 填成, 选为
  clear: clear, empty, erase, 清空, 清除
  scroll: scroll, 滚动, 滚, 翻
  swipe: swipe, flick, slide, 滑动, 滑, 划
  drag: drag, drag and drop, 拖动, 拖拽, 拖
  upload: upload, attach, 上传
  wait: wait, wait for, pause for, sleep, sleep for, 等待, 等, 等候
  verify: check, verify, assert, ensure, make sure, confirm, expect, see, validate, 验证, 检查, 确认, 校验, 断言, 确保, 期望
  prohibition: do not, don't, never, 不要, 别, 请勿
  unsupported: double click, double tap, right click, hover, mouse over, pinch, 双击, 右键, 右击, 悬停, 捏合
  rotate: rotate, landscape, portrait, 旋转, 横屏, 竖屏
  leave_blank: leave, keep, 留空, 置空, 不填, 不输入
  # Keys
  key_enter: enter, return, 回车
  key_escape: escape, esc
  key_backspace: backspace, 退格
  key_space: space, 空格
  key_tab: tab
  key_delete: delete, 删除
  key_home: home, 主页
  key_up: up
  key_down: down
  key_left: left
  key_right: right
  # Whole clauses
  start_app: open the app, launch the app, start the app, open the application, launch the application, open the site, open the website, visit the site, open the page, 打开应用, 启动应用, 进入应用, 打开应用程序, 打开app, 启动app, 打开网站, 打开网页, 打开页面
  go_back: back, go back, navigate back, return, go back to the previous page, go back to the previous screen, return to the previous page, return to the previous screen, go to the previous screen, 返回, 后退, 回退, 返回上一页, 返回上一级, 回到上一页, 返回上级页面
  system_back: press back, press the back key, press the system back button, press the device back button, press the browser back button, 按返回键, 按下返回键
  refresh: refresh, reload, refresh the page, reload the page, refresh the screen, refresh the list, pull to refresh, pull down to refresh, 刷新, 刷新页面, 刷新列表, 下拉刷新, 重新加载, 重新加载页面
  screenshot: screenshot, take a screenshot, take a screen shot, capture the screen, capture a screenshot, 截图, 截屏, 截个图
  tap_outside: tap outside, click outside, click away, click elsewhere, tap elsewhere, click the backdrop, tap the backdrop, 点击空白处, 点击空白区域, 点击遮罩, 点击遮罩层
  hide_keyboard: hide the keyboard, close the keyboard, dismiss the keyboard, put the keyboard away, 收起键盘, 隐藏键盘, 关闭键盘
  fill_nothing: enter nothing, fill in nothing, do not enter anything, don't enter anything, without entering anything, without filling in anything, leave everything empty, leave everything blank, leave all fields empty, leave all fields blank, leave all the fields empty, leave all the fields blank, leave the form empty, leave the form blank, 什么都不填, 什么都不填写, 什么都不输入, 什么也不填, 不填任何内容, 不填写任何内容, 不填写任何信息, 不输入任何内容, 不输入任何信息, 所有字段留空, 全部留空
  # Kinds of element
  button: button, btn, control, fab, floating action button, chip, 按钮, 按键
  icon: icon, icon button, symbol, glyph, arrow, sign, 图标, 箭头, 符号
  link: link, hyperlink, 链接
  tab: tab, tab button, tab item, 标签页, 选项卡, 页签, 标签
  field: field, box, input, text field, textfield, text box, textbox, input field, input box, text input, text input field, edit text, entry field, 输入框, 文本框, 编辑框, 输入栏, 字段, 一栏, 框, 栏
  search_field: search bar, search box, search field, search input, search input field, search text field, 搜索框, 搜索栏, 搜索输入框
  multiline: text area, textarea, multiline field, multi-line field, 文本域, 多行文本框, 多行输入框, editor, text editor, 编辑器, 编辑区
  toggle: checkbox, check box, tick box, switch, toggle, toggle switch, toggle button, radio, radio button, 复选框, 勾选框, 多选框, 单选框, 单选按钮, 开关
  dropdown: dropdown, drop-down, drop-down list, dropdown list, dropdown menu, drop-down menu, select, selector, picker, combo box, combobox, spinner, 下拉框, 下拉列表, 下拉菜单, 选择框, 选择器, 下拉
  image: image, picture, photo, thumbnail, logo, 图片, 缩略图
  caption: text, label, heading, header, title, message, 文字, 文本, 标题
  row: row, item, entry, card, cell, tile, line, option, menu item, menu option, list item, result, search result, record, one, 数据, 行, 一行, 那一行, 这一行, 那行, 这行, 所在行, 所在的行, 所在, 项, 那一项, 条目, 卡片, 选项, 菜单项, 结果, 搜索结果, 记录
  # What a control says that acts on the ticked rows.
  in_bulk: selected, bulk, batch, 批量, 所选, 选中
  # What an ordinal may count when no label says it.
  listed: product, article, post, order, message, address, suggestion, video, song, contact, note, task, todo, to-do, file, email, story, match, hit, user, comment, 商品, 产品, 文章, 帖子, 订单, 消息, 地址, 视频, 歌曲, 联系人, 任务, 文件, 用户, 评论
  named: named, called, titled, labeled, labelled, that says, that reads, saying, reading, with the text, with text, with the label, with label, with placeholder, with the placeholder, with placeholder text, 名为, 名叫, 叫做, 标题为, 写着, 名称为, 名字为
  # Places
  top: top, upper, uppermost, topmost, header, toolbar, tool bar, app bar, title bar, action bar, 顶部, 顶端, 上方, 上面, 最上面, 最上方, 上角, 标题栏, 工具栏
  bottom: bottom, lower, lowest, bottommost, footer, 底部, 底端, 下方, 下面, 最下面, 最下方, 下角, 页脚
  left: left, leftmost, 左, 左边, 左侧, 最左边, 最左侧
  right: right, rightmost, 右, 右边, 右侧, 最右边, 最右侧
  dialog: dialog, dialogue, popup, pop-up, modal, alert, prompt, sheet, bottom sheet, 弹窗, 对话框, 弹框, 弹出框, 提示框, 确认框, 弹层, popover, 气泡, 气泡确认框
  region: corner, side, hand, edge, part, half, bar, navigation, nav, tab, row, very, far, center, centre, middle, screen, page, form, list, area, window, menu, 那一排, 一排, 导航栏, 导航, 标签栏, 屏幕, 页面, 表单, 列表, 中间, 角
  # How a target stands to something else.
  beside: next to, beside, near, by, alongside, adjacent to, to the right of, to the left of, right of, left of, 旁边, 旁, 边上, 附近, 右边, 左边, 右侧, 左侧, 后面, 前面, 对应, 后, 前
  below: under, below, beneath, underneath, after, 下面, 下方, 下
  above: above, before, 上面, 上方
  within: in, inside, within, on, at, of, for, from, with, as, to, into, that shows, showing, containing, that contains, that has, 里面, 里, 中, 内, 上
  # Values
  affirmative: true, yes, on, checked, y, 1, 是, 开, 勾选, 同意
  sort_of_text: character, characters, chars, letters, digits, spaces, whitespace, nothing, 字符, 个字, 个汉字, 位数, 位数字, 空格, something, something else, anything, 超长文本, 长文本, 超长内容, 字符串, 任意内容, 任意值, 负数, 小数, 非数字, 非法值, 空值
  negative: false, no, off, unchecked, n, 0, 否, 关, 不勾选
  # Assertion sentences
  page: page, screen, app, list, view, result, results, search results, result list, table, content, it, 页面, 界面, 屏幕, 列表, 当前页面, 结果, 搜索结果, 结果列表, 表格
  title: title, page title, screen title, title of the page, heading, page heading, main heading, 标题, 页面标题, 页面的标题, 标题栏
  message: message, toast, notification, notice, alert, banner, snackbar, toast message, error, error message, success message, warning, confirmation, confirmation message, 提示, 提示信息, 提示语, 消息, 通知, 吐司, 错误提示, 成功提示, toast提示
  success_message: success message, success toast, success notification, success banner, success alert, 成功提示, 成功的提示, 成功消息
  error_message: error message, error toast, error notification, error banner, error alert, validation error, validation message, 错误提示, 错误的提示, 错误消息, 报错信息
  arrived: on, redirected to, taken to, land on, lands on, 跳转到, 跳转至, 进入, 停留在, 回到
  contains: contain, contains, include, includes, show, shows, display, displays, has, have, mention, mentions, list, lists, say, says, 包含, 含有, 包括, 显示, 展示, 出现, 有, 存在, 看到, 看见
  equals: is, be, equal, equals, is exactly, be exactly, read, reads, reads exactly, is equal to, be equal to, has the value, have the value, has the text, have the text, becomes, become, changes to, is set to, 是, 为, 等于, 变为, 变成, 显示为, 更新为
  matches: match, matches, matches the pattern, matches the regex, match the pattern, match the regex, 匹配, 匹配正则
  appears: appear, appears, pop up, pops up, show up, shows up, come up, comes up, 出现, 弹出
  visible: visible, shown, displayed, present, there, showing, listed, seen, exists, exist, on the screen, on the page, 可见, 显示, 展示, 存在, 显示出来, 被显示
  hidden: hidden, invisible, gone, absent, missing, disappear, disappears, disappeared, vanishes, goes away, 隐藏, 消失, 被隐藏
  enabled: enabled, clickable, tappable, 可点击, 可用, 可以点击, 能点击, 启用, 可点
  disabled: disabled, greyed out, grayed out, unclickable, 禁用, 置灰, 被禁用, 无法点击
  checked: checked, ticked, on, turned on, switched on, 勾选, 被勾选, 开启, 打开
  unchecked: unchecked, unticked, off, turned off, switched off, 关闭
  selected: selected, highlighted, 选中, 被选中, 高亮
  focused: focused, focussed, in focus, has focus, has the focus, 获得焦点, 聚焦, 获取焦点
  empty: empty, blank, 空, 为空, 被清空, 清空
