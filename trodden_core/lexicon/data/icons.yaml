# The words and glyphs by which developers name icons.
icons:
  add: add, plus, create, new, +, ＋, ➕
  attach: attach, attachment, paperclip, 📎
  back: back, arrow left, left arrow, chevron left, navigate up, nav up, ←, ‹, <, ❮, ⬅
  bookmark: bookmark
  calendar: calendar
  call: call, dial
  camera: camera, shutter, 📷
  cart: cart, basket, bag, trolley, 🛒
  clear: clear, backspace, ⌫
  close: close, dismiss, cross, times, xmark, ×, ✕, ✖, ✗, ✘, ╳, ❌, ⨯
  collapse: collapse, expand less
  # An arrow that points up closes a panel, or opens a menu upwards.
  dropdown: chevron up, arrow up, caret up, dropup, ▲, ▴
  copy: copy
  decrease: minus, decrease, decrement, -, −, –, ➖
  delete: delete, del, remove, trash, bin, destroy, 🗑
  done: done, checkmark, tick, ✓, ✔
  download: download
  edit: edit, pencil, pen, compose, ✎, ✏
  expand: expand, expand more, dropdown, drop down, chevron down, arrow down, caret, ▼, ▾, ⌄
  favorite: favorite, favourite, fav, star, heart, ★, ☆, ♥, ♡, ❤, ⭐
  filter: filter, funnel
  help: help, question, ?
  history: history
  home: home, house, 🏠
  increase: increase, increment
  info: info, ⓘ, ℹ
  like: like, thumb up, thumbs up, 👍
  location: location, locate, gps
  log_out: logout, log out, sign out, signout
  menu: menu, hamburger, burger, drawer, bars, ☰, ≡
  message: message, chat, comment, 💬
  more: more, overflow, ellipsis, kebab, dots, more menu, overflow menu, ⋮, ⋯, …, ..., •••, ···
  next: next, forward, arrow right, right arrow, chevron right, →, ›, >, ❯
  notification: notification, bell, 🔔
  pause: pause, ⏸
  play: play, ▶
  previous: previous, prev
  profile: profile, avatar, person, account, 👤
  refresh: refresh, reload, sync, ↻, ⟳
  save: save
  scan: scan, qr, qrcode
  search: search, magnifier, magnifying glass, magnifyingglass, 🔍, 🔎
  send: send, paper plane, paperplane
  settings: settings, gear, gearshape, cog, preferences, ⚙
  share: share
  show: eye, visibility, 👁
  sort: sort
  upload: upload
  voice: voice, mic, microphone, 🎤
