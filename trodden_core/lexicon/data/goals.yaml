# The phrases by which open goals are read, and their outcomes recognised.
grammar:
  cheapest: cheapest, least expensive, lowest priced, lowest price, most affordable, 最便宜, 价格最低, 最低价, 最实惠
  dearest: most expensive, priciest, dearest, highest priced, highest price, 最贵, 价格最高, 最高价
  # Words of a goal that ask for nothing by themselves.
  goal_filler: can, could, should, must, will, would, able, possible, is able to, want, wants, need, like to, try, have, newly, successfully, still, so, says, has, had, get, gets, got, be, been, being, do, does, it, them, me, we, us, as, so, if, when, after, once, while, up, there, really, properly, correctly, works, work, someone, somebody, people, person, user, users, member, members, customer, customers, visitor, shopper, saved, existing, put, place, make, let, test, 把, 将, 给, 帮, 能, 能够, 可以, 可, 会, 要, 想, 是否, 时, 时候, 后, 之后, 有, 在, 到, 里, 里面, 中, 上, 从, 用, 以, 个, 件, 条, 款, 台, 只, 副, 一, 这, 那, 它, 放, 放进, 放入, 放到, 进, 掉, 用户, 会员, 顾客, 身份, 正常, 正确, 测试, 功能
  single: one, a single, a pair of, pair of, 一个, 一件, 一台, 一副, 一只, 一款, 一条, 1 件, 1件, 1 个, 1个
  measure: pair of, pair, piece of
  ought: should, must, ought to, 应该, 应当, 应, 必须
  currency: dollars, euros, pounds, yuan, 元, 块
  by_text: sms, text message, texted, 短信
  no_results: matches nothing, finds nothing, nothing matches, nothing is found, no results, no result, no matches, no match, empty result, 没有结果, 无结果, 搜不到, 找不到, 不存在的, 结果为空
  logged_out: logged out state, signed out state, no longer logged in, not logged in, back to, becomes a guest, a guest again, 恢复为未登录状态, 恢复未登录状态, 回到未登录状态, 变为未登录状态, 未登录状态, 未登录, 首页, home page
  # The words of a goal that each errand accounts for.
  does_log_in: log in, account, username, password, credentials, code, phone, email, sms, text, texted, message, 短信, instead, success
  does_fail_log_in: log in, account, username, password, credentials, code, phone, email, sms, text, texted, message, 短信, instead, error, bad, reject, refused, rejected, blocked, stopped, 不对, 错, 拦, message, warning, shown, told, tell, says, 提示, 报错
  does_log_out: log out, account, username, password, credentials, success
  does_register: register, add, account, username, password, credentials, success, 新
  does_search: search, results, found, 找到
  does_search_in_vain: search, results, message, warning, shown, told, tell, says, 提示, 报错
  does_open: open, show
  does_put: add, save, move, drop, 加
  does_buy: buy, 买, 下, place order, checkout, pay, cart, order, send, sent, shipping, delivered, address, 送, 寄
  does_create: add, named, called, 名为
  does_edit: edit, update, save
  does_set: edit, update, set, rename, increase, decrease, quantity, cart, save, 改成, 改为, 设为
  does_delete: delete, drop, bin, 删
  does_act: success
  does_turn_on: enable, open, check, tick, mark
  does_turn_off: disable, close, uncheck, untick
  does_tap: tap, press, click, 点击
  does_expect_text: message, warning, shown, told, tell, says, 提示, 报错
  does_expect_no_text: message, warning, shown, told, tell, says, 提示, 报错
  does_expect_error: error, bad, reject, refused, rejected, blocked, stopped, 不对, 错, 拦, message, warning, shown, told, tell, says, 提示, 报错
  does_expect_success: success, message, warning, shown, told, tell, says, 提示, 报错

traits:
  # A goal with one of these concepts may be read as that errand.
  asks_log_in: log_in
  asks_fail_log_in: error
  asks_log_out: log_out
  asks_register: register
  asks_search: search
  asks_open: open, show
  asks_put: add, save, move, cart, favorite, like, bookmark, follow, subscribe
  asks_buy: buy, order, place_order, checkout, pay
  asks_create: add
  asks_delete: delete, clear, discard
  asks_edit: edit, update, rename
  asks_set: edit, update, rename, increase, decrease
  asks_turn_on: enable
  asks_turn_off: disable
  asks_act: cancel, archive, restore, publish, send, share, reset, block, unfollow, unsubscribe, accept, join, leave, apply, install, mute, reply, undo
  asks_expect_error: error
  asks_expect_success: success
