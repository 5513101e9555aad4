"""Print every database, table, column, index and row. Usage: python facts.py STATE_DIR"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path


def facts(path: Path) -> Iterator[tuple[object, ...]]:
    yield "database", path.name
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT type, name, tbl_name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
        for kind, name, table in db.execute(query).fetchall():
            if kind != "table":
                columns = db.execute("SELECT name FROM pragma_index_info(?)", [name])
                yield kind, path.name, name, table, ",".join(str(c[0]) for c in columns)
                continue
            yield "table", path.name, name
            for column in db.execute("SELECT name, type, pk FROM pragma_table_info(?)", [name]):
                yield "column", path.name, name, *column
            quoted = name.replace('"', '""')
            for row in db.execute(f'SELECT * FROM "{quoted}"'):
                yield "row", path.name, name, *row


if __name__ == "__main__":
    for file in sorted((Path(sys.argv[1]) / "data").iterdir()):
        if not file.name.endswith(("-journal", "-wal", "-shm")):
            for fact in facts(file):
                print("|".join(" ".join(str(part).split()) for part in fact))
