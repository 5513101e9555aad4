"""Print one line per row of the shop's data. Usage: python facts.py STATE_DIR"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

QUERIES: dict[str, str] = {
    "category": "SELECT name, note FROM category",
    "product": """SELECT sku, p.name, c.name, price, stock, on_sale, p.note
        FROM product p LEFT JOIN category c ON c.id = category_id""",
    "customer": "SELECT name, phone, city, level FROM customer",
    "order": """SELECT number, c.name, p.name, quantity, status, day FROM orders
        LEFT JOIN customer c ON c.id = customer_id LEFT JOIN product p ON p.id = product_id""",
}


def main(state: Path) -> None:
    with closing(sqlite3.connect(state / "shop.sqlite")) as db:
        for kind, query in QUERIES.items():
            for row in db.execute(query):
                cells = ("" if cell is None else " ".join(str(cell).split()) for cell in row)
                print(kind, *cells, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
