# What fields are for. The phrases of one topic may stand for each other where no label fits better.
grammar:
  topic_title: title, summary, summarise, summarize, subject, headline, heading, caption, topic, what, 标题, 题目, 概述, 摘要, 主题, 概要, 什么
  topic_name: name, call, called, named, rename, title, what, 名称, 名字, 姓名, 起名, 取名, 命名, 改名, 叫
  topic_description: description, describe, details, explanation, explain, what, item, purpose, 描述, 说明, 详情, 简介, 介绍, 内容, 用途, 事由, 什么
  topic_body: body, content, text, write, editor, 正文, 内容, 文本, 文字, 编辑区, 编辑器
  topic_comment: comment, reply, response, answer, message, remark, note, feedback, 评论, 回复, 留言, 备注, 意见, 消息, 附言
  topic_reason: reason, why, 原因, 理由
  topic_amount: amount, cost, price, sum, how much, fee, 金额, 价格, 单价, 费用, 价钱, 多少, 多少钱
  topic_quantity: quantity, qty, count, how many, 数量, 个数, 件数
  topic_date: date, day, when, 日期, 什么时候, 哪天
  topic_time: time, when, 时间, 什么时候
  topic_due: due, due date, deadline, 截止, 截止日期, 截止时间, 到期, 到期日
  topic_payer: payer, paid, paid by, who paid, 付款人, 付款方, 支付人, 谁付, 付钱
  topic_owner: owner, assignee, assign, assigned, reassign, responsible, 负责人, 属主, 所有者, 指派, 分配, 经办人, 处理人
  topic_person: member, participant, person, attendee, 成员, 参与人, 参与者, 人员
  topic_author: author, writer, reporter, 作者, 报告人
  topic_secret: password, pass, passphrase, passcode, pin, secret, private code, access code, 密码, 密钥, 口令
  topic_email: email, mail, email address, 邮箱, 邮件
  topic_url: url, link, address, website, 网址, 链接, 地址
  topic_priority: priority, urgency, severity, importance, 优先级, 紧急程度, 严重程度
  topic_status: status, state, 状态
  topic_type: type, kind, 类型, 种类
  topic_category: category, 分类, 类别
  topic_tag: tag, label, keyword, 标签, 关键词, 关键字
  topic_component: component, module, 组件, 模块
  topic_milestone: milestone, 里程碑
  topic_version: version, 版本
  topic_project: project, 项目
  topic_role: role, 角色
  topic_unit: unit, 单位
  topic_currency: currency, 货币, 币种
  topic_weight: weight, 权重, 重量
  topic_colour: colour, color, 颜色
  topic_size: size, 尺寸, 大小
  topic_rating: rating, score, 评分
  topic_place: location, place, venue, where, 地点, 位置
  topic_subtitle: subtitle, tagline, 副标题
  # A label says as much without its last word if that is one of these.
  any_value: name, number, identifier, id, text, value, 名称, 名
  clear: wipe, blank out
concepts:
  log_in: log back in, sign back in, authenticate
