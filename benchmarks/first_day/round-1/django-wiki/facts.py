"""Print the wiki's articles, revisions, permissions and users, one fact a line."""

import sqlite3
import sys
from pathlib import Path

QUERIES = {
    "article": """SELECT p.slug, r.title, r.content, iif(r.deleted, 'deleted', 'live'),
        iif(r.locked, 'locked', 'open') FROM wiki_urlpath p
        JOIN wiki_article a ON a.id = p.article_id
        JOIN wiki_articlerevision r ON r.id = a.current_revision_id""",
    "parent": """SELECT p.slug, q.slug FROM wiki_urlpath p
        JOIN wiki_urlpath q ON q.id = p.parent_id""",
    "revision": "SELECT title, revision_number, user_message FROM wiki_articlerevision",
    "access": """SELECT p.slug, u.username, g.name, group_read, group_write, other_read,
        other_write FROM wiki_urlpath p JOIN wiki_article a ON a.id = p.article_id
        LEFT JOIN auth_user u ON u.id = a.owner_id LEFT JOIN auth_group g ON g.id = a.group_id""",
    "user": "SELECT username, email FROM auth_user",
}


def main(state: Path) -> None:
    db = sqlite3.connect(state / "wiki.db")
    for kind, query in QUERIES.items():
        for row in db.execute(query):
            cells = ("" if cell is None else " ".join(str(cell).split()) for cell in row)
            print(kind, *cells, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
