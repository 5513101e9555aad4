# Phrases that say the same thing on a control, in English and Chinese. A phrase may have two meanings.
# Stored checks are evaluated by this file, so put new words in another one of this folder.
concepts:
  # Accounts
  log_in: log in, login, log on, logon, sign in, signin, log into, sign into, logging in, signing in, 登录, 登陆, 登入
  log_out: log out, logout, log off, sign out, signout, sign off, 退出登录, 退出账号, 登出, 退出
  # 注销 alone is neither: it means logging out in one app and closing the account in another.
  close_account: 注销账号, 注销账户, 注销帐号, 注销帐户
  register: register, registration, sign up, signup, create account, create an account, create a new account, 注册, 创建账号, 创建账户, 注册账号, 注册帐号, 注册账户, register account
  username: username, user name, user id, login name, login id, account name, 用户名, 登录名, 账号, 帐号, 账户名
  account: account, 账户, 帐户, 账号, 帐号
  user: user, 用户
  profile: profile, me, my account, my profile, mine, 我的, 个人中心, 个人资料, 个人主页, 我
  password: password, passwd, pwd, passcode, passphrase, 密码, 口令
  code: code, verification code, sms code, otp, captcha, one time code, 验证码, 校验码, 短信验证码
  sms: sms, sms code, text message, 短信, 短信验证码
  email: email, e-mail, mail, email address, e-mail address, 邮箱, 电子邮箱, 电子邮件, 邮件, 邮箱地址, 电子邮件地址
  phone: phone, mobile, telephone, tel, phone number, mobile number, mobile phone, cell phone, telephone number, 手机, 手机号, 手机号码, 电话, 电话号码, 联系电话
  name: name, full name, 名称, 名字, 姓名
  first_name: first name, firstname, given name, forename, 名字
  last_name: last name, lastname, surname, family name, 姓氏
  nickname: nickname, display name, 昵称
  avatar: avatar, profile picture, profile photo, 头像
  forgot: forgot, forgotten, forget, 忘记, 找回
  # Doing things
  add: add, adding, new, create, creating, plus, 添加, 增加, 新增, 新建, 创建, 加入, 加到, 放入, 放进, 加号, insert, 插入
  delete: delete, deletion, deleting, remove, removal, removing, erase, get rid of, throw away, 删除, 移除, 删掉, 移出, 去掉
  clear: clear, wipe, empty, 清除, 清空, 清理, 清掉
  edit: edit, editing, modify, change, 编辑, 修改, 更改, 更换, pencil, 铅笔
  save: save, saving, save changes, 保存, 储存, 保存修改, 保存更改
  submit: submit, submission, 提交, 提交修改, 提交更改
  confirm: confirm, confirmation, ok, okay, yes, sure, 确认, 确定, 好的, 是的
  understood: got it, understood, 知道了, 我知道了, 明白了
  cancel: cancel, never mind, 取消, cancel the confirmation
  done: done, finish, complete, 完成, checkmark, check mark, 对勾, 对号
  apply: apply, 应用
  send: send, 发送, 发出
  publish: publish, 发布, 发表
  pay: pay, pay now, 支付, 付款
  buy: buy, purchase, buy now, 购买, 立即购买
  checkout: checkout, check out, 结算, 结账, 去结算
  place_order: place order, place the order, place an order, submit order, submit the order, 下单, 提交订单
  discard: discard, abandon, 放弃, 丢弃, 舍弃
  reset: reset, 重置
  uninstall: uninstall, 卸载
  install: install, 安装
  update: update, 更新
  upgrade: upgrade, 升级
  archive: archive, 归档
  restore: restore, recover, 恢复, 还原
  undo: undo, 撤销
  redo: redo, 重做
  keep: keep, 保留
  accept: accept, agree, 接受, 同意
  approve: approve, 批准
  allow: allow, permit, grant, 允许
  deny: deny, decline, reject, refuse, disagree, disallow, 拒绝
  later: later, not now, maybe later, no thanks, remind me later, 稍后, 稍后再说, 以后再说, 暂不, 下次再说
  not: not, no, don't, do not, never, without, 不, 不要, 不再, 勿, 否
  skip: skip, 跳过
  retry: retry, try again, 重试, 再试一次
  again: again, repeat, retype, re-enter, 再次, 重复, 重新, once again, once more
  search: search, searching, find, look up, look for, magnifier, magnifying glass, 搜索, 查找, 搜寻, 查询, 搜, 放大镜
  keyword: keyword, query, search term, 关键词, 关键字
  filter: filter, 筛选, 过滤
  sort: sort, order by, 排序
  share: share, 分享, 共享
  copy: copy, 复制, 拷贝
  paste: paste, 粘贴
  move: move, 移动
  rename: rename, 重命名
  upload: upload, 上传
  download: download, 下载
  import: import, 导入
  export: export, 导出
  attach: attach, attachment, paperclip, 附件
  print: print, 打印
  refresh: refresh, reload, 刷新, 重新加载
  get: get, request, obtain, 获取
  follow: follow, 关注
  unfollow: unfollow, 取消关注, 取关
  subscribe: subscribe, 订阅
  unsubscribe: unsubscribe, 退订, 取消订阅
  like: like, thumbs up, upvote, 点赞, 赞, 喜欢
  dislike: dislike, thumbs down, downvote, 踩
  favorite: favorite, favourite, star, heart, wishlist, wish list, 收藏, 收藏夹
  bookmark: bookmark, 书签
  block: block, 屏蔽
  blacklist: block, 拉黑
  reply: reply, respond, 回复
  comment: comment, 评论
  call: call, dial, 拨打, 呼叫, 拨号, 打电话
  scan: scan, 扫描, 扫一扫, 扫码
  join: join, 加入
  leave: leave, exit, quit, 离开, 退出
  connect: connect, 连接
  disconnect: disconnect, 断开, 断开连接
  transfer: transfer, 转账
  withdraw: withdraw, 提现
  select: select, choose, pick, 选择
  deselect: deselect, unselect, 取消选择
  enable: enable, activate, turn on, switch on, 启用, 开启, 激活
  disable: disable, deactivate, turn off, switch off, 禁用, 停用, 关闭
  increase: increase, increment, raise, plus, 增加, 加号, 调高, 增大
  decrease: decrease, decrement, reduce, lower, minus, 减少, 减号, 调低, 减小
  zoom_in: zoom in, 放大
  zoom_out: zoom out, 缩小
  start: start, begin, get started, 开始, 启动
  stop: stop, end, 停止, 结束
  play: play, 播放
  pause: pause, 暂停
  mute: mute, 静音
  # Getting around
  open: open, 打开
  close: close, dismiss, 关闭, 关掉, cross, 叉号, dismiss the confirmation, close the confirmation
  show: show, view, see, reveal, 显示, 查看
  hide: hide, 隐藏
  expand: expand, unfold, 展开
  collapse: collapse, fold, 收起, 折叠
  dropdown: dropdown, drop-down, chevron, caret, 下拉
  back: back, go back, navigate up, navigate back, return, back arrow, 返回, 后退, 回退, 向上导航, 转到上一层级, 返回箭头
  forward: forward, 前进
  pass_on: forward, 转发
  next: next, next step, 下一步, 下一个, 下一页, 下一首
  previous: previous, prev, 上一步, 上一个, 上一页, 上一首
  continue: continue, proceed, 继续
  home: home, homepage, home page, 首页, 主页
  menu: menu, hamburger, drawer, sidebar, side bar, navigation drawer, navigation, 菜单, 侧边栏, 抽屉, 导航
  more: more, more options, more actions, overflow, three dots, three dot, ellipsis, kebab, 更多, 更多选项, 更多操作, 三个点
  action: action, option, 操作, 选项, 动作
  settings: settings, preferences, gear, cog, configuration, 设置, 设定, 齿轮
  help: help, support, faq, 帮助, question mark, 问号
  about: about, 关于
  info: info, information, 信息
  details: details, 详情, 详细信息
  all: all, everything, 全部, 所有
  another: another, other, 另一个, 其他, 其它
  # Things
  cart: cart, basket, bag, trolley, shopping cart, shopping bag, shopping basket, 购物车, 购物袋
  order: order, 订单
  product: product, goods, 商品, 产品
  category: category, 分类, 类别
  coupon: coupon, voucher, promo code, discount code, 优惠券, 优惠码
  price: price, 价格
  amount: amount, 金额
  total: total, 合计, 总计, 总价, 合计金额, 总金额, 总额, total amount
  quantity: quantity, qty, 数量
  payment: payment, 支付方式, 付款方式
  shipping: shipping, delivery, 收货, 配送
  recipient: recipient, receiver, consignee, 收货人, 收件人
  address: address, 地址
  street: street, 街道
  city: city, town, 城市
  province: province, 省份
  country: country, 国家
  postcode: postcode, post code, postal code, zip, zip code, 邮编, 邮政编码
  location: location, 位置, 定位
  map: map, 地图
  company: company, organization, organisation, 公司
  gender: gender, sex, 性别
  birthday: birthday, date of birth, birth date, 生日, 出生日期
  title: title, subject, headline, 标题
  description: description, describe, 描述, 简介
  content: content, body, 内容, 正文
  note: note, memo, remark, 备注, 笔记, 便签
  url: url, web address, website, 网址
  date: date, 日期
  time: time, 时间
  today: today, 今天, 今日
  calendar: calendar, 日历
  alarm: alarm, 闹钟
  message: message, chat, 消息, 聊天
  notification: notification, bell, 通知, 铃铛
  contact: contact, 联系人, 通讯录
  group: group, 群组, 用户组, 分组
  history: history, 历史, 历史记录
  draft: draft, 草稿
  trash: trash, bin, recycle bin, trash can, 回收站, 垃圾桶
  file: file, 文件
  folder: folder, directory, 文件夹
  photo: photo, picture, image, 照片, 图片
  gallery: gallery, album, 相册, 图库
  camera: camera, 相机, 拍照, 摄像头
  video: video, 视频
  music: music, 音乐
  voice: voice, microphone, mic, 语音, 麦克风
  sound: sound, audio, 声音
  volume: volume, 音量
  language: language, 语言
  theme: theme, appearance, 主题, 外观
  dark: dark, night, 深色, 夜间, 暗黑
  light: light, 浅色
  mode: mode, 模式
  wifi: wifi, wi-fi, wlan, 无线网络, 无线局域网
  bluetooth: bluetooth, 蓝牙
  network: network, 网络
  battery: battery, 电池
  privacy: privacy, 隐私
  security: security, 安全
  terms: terms, agreement, terms of service, terms and conditions, 条款, 协议
  feedback: feedback, 反馈
  default: default, 默认
  old: old, current, 旧, 当前
  ascending: ascending, low to high, 升序, 从低到高
  descending: descending, high to low, 降序, 从高到低
  # Conditions
  loading: loading, please wait, 加载中, 正在加载, 请稍候, 请稍等, 载入中
  error: error, fail, failed, failure, invalid, incorrect, wrong, unable, cannot, can't, could not, couldn't, denied, forbidden, not found, unavailable, exception, timed out, timeout, oops, crashed, has stopped, keeps stopping, not responding, declined, 错误, 失败, 异常, 出错, 无法, 无效, 不正确, 有误, 超时, 崩溃, 无响应, 不可用, 繁忙
  success: success, successful, successfully, succeeded, 成功
