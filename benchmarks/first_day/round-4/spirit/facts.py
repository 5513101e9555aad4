"""Print one line for each fact of the app's data. Usage: python facts.py STATE_DIR"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

TOPIC = "JOIN spirit_topic_topic t ON t.id = topic_id"
COMMENT = "JOIN spirit_comment_comment c ON c.id = comment_id"
QUERIES: dict[str, str] = {
    "category": """SELECT title, description, parent_id, is_global, is_closed, is_removed, color,
        sort FROM spirit_category_category""",
    "topic": """SELECT t.title, c.title, 'pinned=' || is_pinned, 'global=' || is_globally_pinned,
        'closed=' || t.is_closed, 'removed=' || t.is_removed
        FROM spirit_topic_topic t JOIN spirit_category_category c ON c.id = category_id""",
    "comment": f"""SELECT topic_id, username, comment, 'action=' || action,
        'removed=' || c.is_removed
        FROM spirit_comment_comment c {TOPIC} JOIN auth_user u ON u.id = c.user_id""",
    "like": f"SELECT comment FROM spirit_comment_like_commentlike {COMMENT}",
    "flag": f"SELECT comment, reason, body FROM spirit_comment_flag_flag {COMMENT}",
    "favorite": f"SELECT title FROM spirit_topic_favorite_topicfavorite {TOPIC}",
    "subscription": f"""SELECT topic_id, n.user_id
        FROM spirit_topic_notification_topicnotification n {TOPIC} WHERE is_active""",
    "private": f"""SELECT title, username FROM spirit_topic_private_topicprivate p {TOPIC}
        JOIN auth_user u ON u.id = p.user_id""",
    "user": """SELECT username, email, first_name, last_name, location, timezone, notify, is_active,
        is_administrator, is_moderator, substr(password, -6)
        FROM auth_user u JOIN spirit_user_userprofile ON user_id = u.id""",
    "setting": "SELECT key, value FROM djconfig_config",
}

if __name__ == "__main__":
    with closing(sqlite3.connect(Path(sys.argv[1]) / "db.sqlite3")) as db:
        for kind, query in QUERIES.items():
            for row in db.execute(query):
                print("|".join(" ".join(str(part).split()) for part in (kind, *row)))
