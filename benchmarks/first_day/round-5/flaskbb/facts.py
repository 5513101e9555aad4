"""Print one line per fact of the app's data: python facts.py STATE_DIR."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

QUERIES: dict[str, dict[str, str]] = {
    "forum.sqlite": {
        "category": "select title, description, position from categories",
        "forum": "select f.title, c.title, f.description, f.position, f.locked, f.external,"
        " f.show_moderators from forums f left join categories c on c.id = f.category_id",
        "access": "select f.title, group_concat(a.group_id) from forums f join (select * from"
        " forumgroups order by group_id) a on a.forum_id = f.id group by f.id",
        "moderator": "select f.title, u.username from moderators m"
        " join forums f on f.id = m.forum_id join users u on u.id = m.user_id",
        "topic": "select t.title, f.title, t.username, t.locked, t.important, t.hidden"
        " from topics t left join forums f on f.id = t.forum_id",
        "post": "select t.title, p.username, p.content, p.hidden"
        " from posts p left join topics t on t.id = p.topic_id",
        "tracked": "select u.username, t.title from topictracker k"
        " join users u on u.id = k.user_id join topics t on t.id = k.topic_id",
        "report": "select post_id, reason, zapped is not null from reports",
        "user": "select u.username, u.email, g.name, u.activated"
        " from users u left join groups g on g.id = u.primary_group_id",
        "profile": "select username, location, website, signature, notes, nullif(gender, 'None'),"
        " birthday, avatar from users",
        "preference": "select username, language, theme from users",
        "password": "select username, substr(password, -8) from users",
        "member": "select user_id, group_id from groups_users",
        "group": "select * from groups",
        "setting": "select key, hex(value) from settings",
        "plugin": "select name from plugin_registry where not enabled",
        "conversation": "select user_id, from_user_id, to_user_id, subject, trash, draft"
        " from conversations",
        "message": "select user_id, message from messages",
    },
}


def main(state: Path) -> None:
    for file, queries in QUERIES.items():
        with closing(sqlite3.connect(state / file)) as db:
            for kind, query in queries.items():
                for row in db.execute(query):
                    cells = ("" if cell is None else " ".join(str(cell).split()) for cell in row)
                    print(kind, *cells, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
