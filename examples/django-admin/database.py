"""What the suite does to the nursery's database. As a program, it empties it of plants."""

import sqlite3
from contextlib import closing
from pathlib import Path


def _query(sql, *values):
    path = Path(__file__).with_name("nursery.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


def plant(name):
    [(stock,)] = _query("SELECT stock FROM nursery_plant WHERE name = ?", name)
    return {"stock": stock}


if __name__ == "__main__":
    _query("DELETE FROM nursery_plant")
