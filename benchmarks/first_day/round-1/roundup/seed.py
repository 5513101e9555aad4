"""Fill a new Roundup tracker with sample users, keywords and issues."""

import sys

from roundup import date, instance, password

USERS = [("tester", "测试员", "Admin"), ("zhangsan", "张三", "User"), ("lisi", "李四", "User")]
# Title, priority, status, assignee, keyword, first message.
ISSUES = [
    ("登录页验证码不显示", "critical", "in-progress", "zhangsan", "前端", "示例：图片一片空白。"),
    ("导出报表超时", "urgent", "chatting", "lisi", "后端", "示例：超过一万行时出现。"),
    ("报表合计金额错误", "bug", "testing", "tester", "后端", "示例：合计少算了运费。"),
    ("支持深色模式", "feature", "deferred", "", "前端", "示例：夜间使用太刺眼。"),
    ("帮助文档有错别字", "bug", "unread", "", "文档", "示例：第三章标题写错了。"),
    ("首页加载缓慢", "urgent", "in-progress", "tester", "前端", "示例：首屏需要八秒。"),
    ("希望增加快捷键", "wish", "unread", "", "前端", "示例：想用键盘切换标签。"),
    ("订单重复扣款", "critical", "resolved", "lisi", "后端", "示例：连点两次会重复。"),
]


def main(home: str) -> None:
    db = instance.open(home).open("admin")
    for name, real, roles in USERS:
        user = db.user.create(
            username=name, realname=real, roles=roles, address=f"{name}@example.com"
        )
        if name == "tester":
            db.user.set(user, password=password.Password("Bench-pass-2024", config=db.config))
    for name in ("前端", "后端", "文档"):
        db.keyword.create(name=name)
    for title, priority, status, assignee, keyword, text in ISSUES:
        message = db.msg.create(content=text, summary=text, author="1", date=date.Date("."))
        db.issue.create(
            title=title,
            priority=priority,
            status=status,
            assignedto=assignee or None,
            keyword=[keyword],
            messages=[message],
        )
    db.commit()
    db.close()


if __name__ == "__main__":
    main(sys.argv[1])
