# How concepts stand to each other. Opposites hold both ways.
# Stored checks are evaluated by this file, so put new words in another one of this folder.
opposites:
  log_in: log_out
  add: delete, clear
  cancel: confirm, save, submit, done, send, continue, apply, accept, allow, pay, place_order
  not: confirm
  later: confirm, accept, allow
  save: discard, delete
  deny: accept, approve, allow
  delete: keep, restore
  keep: discard
  undo: redo
  open: close
  show: hide
  expand: collapse
  enable: disable
  increase: decrease
  zoom_in: zoom_out
  start: stop
  play: pause, stop
  next: previous, back
  back: forward, continue
  upload: download
  import: export
  follow: unfollow
  subscribe: unsubscribe
  like: dislike
  join: leave
  connect: disconnect
  select: deselect
  ascending: descending
  dark: light

# What will do for a concept when nothing on the screen fits better.
related:
  save: submit, done, apply
  submit: save, send, done, confirm
  apply: save, done, confirm
  done: save, confirm
  accept: allow, confirm
  allow: accept
  next: continue, forward
  continue: next
  previous: back
  close: cancel
  later: skip
  skip: later
  delete: trash
  trash: delete
  rename: edit
  get: send
  send: get
  favorite: bookmark
  bookmark: favorite
  menu: more, dropdown, expand
  expand: dropdown
  collapse: dropdown
  dropdown: expand
  more: menu, action
  action: more
  account: profile, user, username
  profile: account, avatar
  avatar: profile
  username: user, account
  user: username, account
  keyword: search
  sms: code
  info: details, about
  details: info
  photo: gallery
  gallery: photo
  sound: volume
  volume: sound
  again: confirm
  confirm: again
  increase: add
  recipient: name
  name: recipient, title, nickname

traits:
  destructive: delete, clear, discard, reset, uninstall, log_out, pay, buy, place_order, transfer, withdraw, close_account, block, blacklist, unsubscribe, unfollow, disable, leave, disconnect
  commits: save, submit, confirm, done, apply, send, publish, add, log_in, register, checkout, update, upgrade, install, archive, restore, accept, approve, allow, deny, follow, subscribe, like, dislike, favorite, upload, import, join, enable, increase, decrease, undo, get, retry, continue, move
  # With the two lists above, the concepts that say what to do rather than name a thing.
  verb: edit, cancel, search, filter, sort, share, copy, paste, rename, download, export, attach, print, refresh, bookmark, reply, call, scan, connect, start, stop, play, pause, mute, close, hide, show, expand, collapse, skip, back, zoom_in, zoom_out, keep, redo
  # An intent with one of these sends the form that its data went into.
  submits: log_in, register, search, save, submit, send, add, confirm, apply, publish, done, continue, next, pay, place_order, checkout, subscribe, reply, transfer, withdraw
  # What the button that ends a form may say.
  finishes: save, submit, done, apply, confirm, add, update, continue, next, send
  # A control whose label begins with one of these only shows something.
  shows: open, show, hide, expand, collapse, dropdown, search, filter, sort, edit, back, next, previous, home, menu, more, action, help, about, info, details, settings, profile, cart, zoom_in, zoom_out
  declines: cancel, close, not, later, deny, keep, skip, back
  # These make a different thing of whatever they stand beside.
  distinguishes: all, another, again, old, confirm, not, forgot, later
  # Kinds of value, which do not go into each other's fields.
  datum: username, password, code, email, phone, name, first_name, last_name, nickname, address, city, postcode, company, title, url, date, time, amount, quantity, price, coupon, search, keyword
  identity: username, account, user, email, phone, log_in
  error: error
  negation: not, cancel, undo, stop
