"""Print the shop database's schema and rows, one fact a line."""

import sqlite3
import sys
from pathlib import Path


def main(state: Path) -> None:
    for file in sorted(state.glob("*.*")):
        if file.suffix in (".db", ".sdb", ".sqlite"):
            print("database", file.name, sep="|")
    if not (state / "shop.db").exists():
        return
    db = sqlite3.connect(state / "shop.db")
    objects = "SELECT type, name, tbl_name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
    for kind, name, table in sorted(db.execute(objects)):
        if kind == "index":
            info = db.execute("SELECT name FROM pragma_index_info(?)", (name,))
            columns = ",".join(str(row[0]) for row in info)
            query = 'SELECT "unique" FROM pragma_index_list(?) WHERE name = ?'
            unique = db.execute(query, (table, name)).fetchone()[0]
            print(kind, table, columns, "unique" if unique else "plain", name, sep="|")
            continue
        print(kind, name, sep="|")
        if kind != "table":
            continue
        query = 'SELECT name, lower(type), "notnull", dflt_value FROM pragma_table_info(?)'
        for column in db.execute(query, (name,)):
            print("column", name, *column, sep="|")
        query = 'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)'
        for key in db.execute(query, (name,)):
            print("foreign-key", name, *key, sep="|")
        quoted = name.replace('"', '""')
        for row in db.execute(f'SELECT * FROM "{quoted}"'):
            cells = (" ".join(str(cell).split()) for cell in row if cell is not None)
            print("row", name, *cells, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
