# The words and glyphs by which developers name icons, and testers describe them.
icons:
  add: add, plus, create, new, +, ＋, ➕
  attach: attach, attachment, paperclip, 📎, 回形针, 曲别针
  back: back, arrow left, left arrow, chevron left, navigate up, nav up, ←, ‹, <, ❮, ⬅, 左箭头
  bookmark: bookmark
  calendar: calendar
  call: call, dial, handset, 听筒
  camera: camera, shutter, 📷
  cart: cart, basket, bag, trolley, 🛒
  clear: clear, backspace, ⌫
  close: close, dismiss, cross, times, xmark, ×, ✕, ✖, ✗, ✘, ╳, ❌, ⨯, 叉, 叉号
  collapse: collapse, expand less
  # An arrow that points up closes a panel, or opens a menu upwards.
  dropdown: chevron up, arrow up, caret up, dropup, ▲, ▴
  copy: copy
  decrease: minus, decrease, decrement, -, −, –, ➖, 减号
  delete: delete, del, remove, trash, trash can, trashcan, garbage can, wastebasket, dustbin, bin, destroy, 🗑, 垃圾桶, 垃圾箱
  done: done, checkmark, tick, ✓, ✔, check mark, 对勾, 对号, 勾
  download: download
  edit: edit, pencil, pen, compose, ✎, ✏, 铅笔, 笔
  expand: expand, expand more, dropdown, drop down, chevron down, arrow down, caret, ▼, ▾, ⌄
  favorite: favorite, favourite, fav, star, heart, ★, ☆, ♥, ♡, ❤, ⭐, 星星, 星形, 五角星, 爱心, 心形
  filter: filter, funnel, 漏斗
  help: help, question, ?
  history: history
  home: home, house, 🏠, 房子, 小房子
  increase: increase, increment
  info: info, ⓘ, ℹ
  like: like, thumb up, thumbs up, 👍, 大拇指
  location: location, locate, gps, map pin, 定位针
  log_out: logout, log out, sign out, signout
  menu: menu, hamburger, burger, drawer, bars, ☰, ≡, navbar toggle, navbar toggler, toggle navigation, three lines, three bars, 汉堡, 三条杠, 三条横线
  message: message, chat, comment, 💬, speech bubble, 气泡
  more: more, overflow, ellipsis, kebab, dots, more menu, overflow menu, ⋮, ⋯, …, ..., •••, ···
  next: next, forward, arrow right, right arrow, chevron right, →, ›, >, ❯, 右箭头
  notification: notification, bell, 🔔, 铃铛
  pause: pause, ⏸
  play: play, ▶
  previous: previous, prev
  profile: profile, avatar, person, account, 👤, silhouette, 人像, 人形, 小人
  refresh: refresh, reload, sync, ↻, ⟳, circular arrow, circular arrows, 旋转箭头
  save: save, floppy disk, 软盘
  scan: scan, qr, qrcode
  search: search, magnifier, magnifying glass, magnifyingglass, 🔍, 🔎, 放大镜
  send: send, paper plane, paperplane, 纸飞机
  settings: settings, gear, gearshape, cog, preferences, ⚙, 齿轮
  share: share
  show: eye, visibility, 👁, 眼睛
  sort: sort
  upload: upload
  voice: voice, mic, microphone, 🎤, 话筒, 麦克风
