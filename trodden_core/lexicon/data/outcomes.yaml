# The phrases by which a run's circumstances are told.
# Stored checks are evaluated by this file, so put new words in another one of this folder.
grammar:
  # How an app turns down what was typed, as opposed to admitting a fault of its own.
  rejection: invalid, incorrect, not valid, a valid, wrong user, wrong username, wrong password, wrong code, wrong email, wrong phone, is required, are required, too short, too long, too common, at least, must be, must have, must contain, must match, not match, don't match, doesn't match, correct, already exists, already taken, already in use, already registered, is taken, no such, no result, nothing found, nothing matches, 不正确, 无效, 有误, 必填, 不能为空, 至少, 不一致, 不匹配, 已存在, 已被, 已注册, 不存在, 密码错误, 验证码错误, 正确的, 没有找到
  # An intent with one of these may bring another app to the front.
  elsewhere: home key, home button, system settings, device settings, phone settings, in the browser, in a browser, the camera, the gallery, take a photo, choose a photo, pick a photo, file picker, share sheet, another app, 系统设置, 浏览器, 相机, 相册, 拍照, 分享到, 主屏幕, 其他应用
  # An intent with one of these is about any open dialog, or about one of that kind.
  about_dialog: dialog, dialogue, popup, pop-up, prompt, modal, and confirm, then confirm, and accept, 弹窗, 弹框, 对话框, 并确认, 并确定
  about_advert: advert, advertisement, promo, promotion, offer, 广告, 推广, 优惠
  about_rating: rating, rate, 评分
  about_update: new version, 新版本
  about_permission: permission, 权限, 授权
  # How an app says that something was done.
  succeeded: success, successful, successfully, succeeded, thank you, thanks for, saved, added, created, placed, sent, submitted, updated, changed, deleted, removed, confirmed, completed, published, received, 成功, 已保存, 已添加, 已加入, 已创建, 已发送, 已提交, 已更新, 已修改, 已删除, 已移除, 已完成, 已发布, 感谢, 谢谢
  # How an app says that something went wrong, beside the concept "error".
  refusal: rejected, refused, expired, aborted, interrupted, insufficient, exceeded, exceeds, not allowed, not permitted, not authorized, unauthorized, no permission, too many, too large, went wrong, a problem, connection lost, out of stock, sold out, locked, suspended, 拒绝, 驳回, 过期, 失效, 不足, 超出, 超过, 中断, 无权, 没有权限, 不允许, 未通过, 不通过, 锁定, 售罄, 频繁
  # These come with bad news, and are none in themselves.
  regret: sorry, unfortunately, regret, apologize, apologise, apologies, try again, retry, your patience, your understanding, your interest, another user, someone else, 其他用户, 他人, 抱歉, 遗憾, 对不起, 重试, 再试, 理解, 谅解, 耐心
  # What an empty list says. It is no error.
  nothing_found: no result, no match, nothing found, nothing matches, 没有找到, 未找到, 暂无
  # The parts of a page that a check can be confined to.
  part_results: search results, search result list, results, result list, results list, list of results, results table, 搜索结果, 查询结果, 筛选结果, 结果列表, 搜索结果列表
  part_list: list, listing, feed, 列表, 清单
  part_table: table, grid, 表格
  part_section: section, panel, pane, area, region, 区域, 板块, 模块, 面板, 部分, 分组
  part_form: form, 表单
  part_aside: sidebar, side bar, 侧边栏, 侧栏
  part_footer: footer, 页脚
  part_navigation: navigation, navigation bar, nav bar, navbar, 导航栏
