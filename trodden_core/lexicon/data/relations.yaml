# How concepts stand to each other. Opposites and related concepts hold both ways.
opposites:
  log_in: log_out
  add: delete, clear
  cancel: confirm, save, submit, done, send, continue, apply, accept, allow, pay, place_order
  not: confirm
  later: confirm, accept, allow
  save: discard, delete
  deny: accept, allow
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

# One may stand for the other when nothing on the screen fits better.
related:
  save: submit, done, apply, confirm
  submit: send, done, confirm
  confirm: accept, allow, done, continue
  accept: allow
  next: continue, forward
  previous: back
  close: cancel, later
  later: skip
  delete: trash, clear
  edit: update, rename
  get: send
  buy: checkout, place_order
  favorite: bookmark, like
  menu: more, action
  more: action, expand
  account: profile, user, username
  username: user, log_in
  profile: avatar
  search: keyword
  info: details, about
  photo: gallery, camera
  sound: volume
  phone: call

traits:
  destructive: delete, clear, discard, reset, uninstall, log_out, pay, buy, place_order, transfer, block, unsubscribe, unfollow, disable, leave, disconnect
  commits: save, submit, confirm, done, apply, send, publish, add, log_in, register, checkout, update, install, archive, restore, accept, allow, deny, follow, subscribe, like, dislike, favorite, upload, import, join, enable, increase, decrease, undo, get, retry, continue, move
  error: error
  negation: not, cancel, undo, stop
