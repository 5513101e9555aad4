"""Print one line for each fact of the app's data. Usage: python facts.py STATE_DIR"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

QUERIES: dict[str, str] = {
    "list": "SELECT l.name, g.name FROM todo_tasklist l JOIN auth_group g ON g.id = group_id",
    "task": """SELECT l.name, title, note, due_date, iif(completed, 'done', 'open'),
        priority FROM todo_task JOIN todo_tasklist l ON l.id = task_list_id""",
    "assignee": """SELECT title, username FROM todo_task_assigned_to
        JOIN todo_task t ON t.id = task_id JOIN auth_user u ON u.id = user_id""",
    "comment": "SELECT title, body FROM todo_comment JOIN todo_task t ON t.id = task_id",
    "attachment": "SELECT task_id, file FROM todo_attachment",
}

if __name__ == "__main__":
    with closing(sqlite3.connect(Path(sys.argv[1]) / "db.sqlite3")) as db:
        for kind, query in QUERIES.items():
            for row in db.execute(query):
                print("|".join(" ".join(str(part).split()) for part in (kind, *row)))
