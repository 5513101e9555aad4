"""Print one line for each fact of the app's data: python facts.py STATE_DIR."""

import sqlite3
import sys

QUERIES: list[str] = [
    "select 'user', username, first_name, last_name, email from auth_user",
    "select 'post', title, status from blog_blogpost",
    "select 'comment', p.title, c.user_name, c.comment, coalesce(parent.user_name, '')"
    " from django_comments c join generic_threadedcomment t on t.comment_ptr_id = c.id"
    " join blog_blogpost p on p.id = c.object_pk"
    " left join django_comments parent on parent.id = t.replied_to_id",
    "select 'rating', model, object_pk, value from generic_rating"
    " join django_content_type t on t.id = content_type_id",
    "select 'booking', group_concat(value, '|') from (select entry_id, value"
    " from forms_fieldentry order by entry_id, field_id) group by entry_id",
]

database = sqlite3.connect(f"file:{sys.argv[1]}/db.sqlite3?mode=ro", uri=True)
for query in QUERIES:
    for row in database.execute(query):
        print("|".join(" ".join(str(cell).split()) for cell in row))
