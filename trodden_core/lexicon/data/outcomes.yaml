# The phrases by which a run's circumstances are told.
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
