"""Print one line per fact of the app's data: python facts.py STATE_DIR."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

QUERIES: dict[str, dict[str, str]] = {
    "default.sqlite": {
        "query": "select title, description, sql, snapshot, few_shot from explorer_query",
        "favorite": "select q.title from explorer_queryfavorite f"
        " join explorer_query q on q.id = f.query_id",
        "connection": "select alias, engine, name from explorer_databaseconnection",
        "annotation": "select table_name, description from explorer_tabledescription",
    },
    "shop.sqlite": {
        "table": "select name from sqlite_master",
        "customer": "select * from customers",
        "product": "select * from products",
        "order": "select * from orders",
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
