"""Create the sample bookshop database in the folder given."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

SCRIPT = """
CREATE TABLE books (
    id INTEGER PRIMARY KEY, title TEXT NOT NULL, genre TEXT, price REAL, stock INTEGER);
INSERT INTO books VALUES
    (1, 'Sample Atlas', 'travel', 24.5, 12), (2, 'Sample Bread Book', 'cooking', 18.75, 40),
    (3, 'Sample Comet Guide', 'science', 31.25, 7), (4, 'Sample Desert Walks', 'travel', 15.5, 0),
    (5, 'Sample Easy Soups', 'cooking', 9.95, 23), (6, 'Sample Fossils', 'science', 42.5, 16);
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, email TEXT UNIQUE, city TEXT);
INSERT INTO customers VALUES
    (1, 'Ann Example', 'ann@example.com', 'Leeds'), (2, 'Ben Example', 'ben@example.com', 'York'),
    (3, 'Cleo Example', 'cleo@example.com', 'Bath'), (4, 'Dev Example', 'dev@example.com', 'York');
CREATE TABLE import_log (id INTEGER PRIMARY KEY, message TEXT);
INSERT INTO import_log VALUES (1, 'sample import started'), (2, 'sample import finished');
CREATE TABLE old_offers (id INTEGER PRIMARY KEY, code TEXT);
INSERT INTO old_offers VALUES (1, 'SAMPLE10');
"""

if __name__ == "__main__":
    with closing(sqlite3.connect(Path(sys.argv[1]) / "bookshop.db")) as db:
        db.executescript(SCRIPT)
