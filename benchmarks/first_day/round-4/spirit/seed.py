"""Create a small sample forum."""

from datetime import UTC, datetime, timedelta

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command

TOPICS = [
    ("读书", "alice", "示例：本月共读书单", ["这个月读三本小说。", "我推荐加一本散文集。"]),
    ("读书", "tester", "示例：旧书交换活动", ["周六下午在一楼大厅交换旧书。"]),
    ("户外", "bob", "示例：周末爬山召集", ["早上八点在南门集合。", "我带两壶热水。"]),
    ("户外", "alice", "示例：露营装备清单", ["帐篷、睡袋和头灯是必备的。"]),
    ("美食", "bob", "示例：家常面条做法", ["水开以后煮四分钟。", "广告：低价出售锅具。"]),
    ("美食", "alice", "示例：咖啡豆怎么保存", ["密封以后放在阴凉处。"]),
]


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("createcachetable")
    users = {}
    for name in ("tester", "alice", "bob"):
        password = "Bench-pass-2024" if name == "tester" else None
        user = get_user_model().objects.create_user(name, f"{name}@example.com", password)
        user.st.is_verified = True
        user.st.is_administrator = name == "tester"
        user.st.save()
        users[name] = user
    categories = apps.get_model("spirit_category", "Category").objects
    for index, (category, author, title, texts) in enumerate(TOPICS):
        date = datetime(2024, 5, 1, tzinfo=UTC) + timedelta(days=index)
        topic = apps.get_model("spirit_topic", "Topic").objects.create(
            user=users[author],
            category=categories.get_or_create(title=category, defaults={"sort": index + 3})[0],
            title=title,
            date=date,
            last_active=date,
            comment_count=len(texts),
        )
        replier = "bob" if author == "alice" else "alice"
        for place, text in enumerate(texts):
            apps.get_model("spirit_comment", "Comment").objects.create(
                user=users[replier if place else author],
                topic=topic,
                comment=text,
                comment_html=f"<p>{text}</p>",
                date=date + timedelta(hours=place),
            )
    call_command("rebuild_index", interactive=False, verbosity=0)


if __name__ == "__main__":
    main()
