"""Print one line for each fact of the app's data: python facts.py STATE_DIR."""

import sqlite3
import sys

QUERIES: list[str] = [
    "select 'user', email, first_name, last_name from auth_user",
    "select 'basket', title, quantity from basket_line l"
    " join basket_basket b on b.id = basket_id join catalogue_product p on p.id = product_id"
    " where status in ('Open', 'Frozen', 'Saved')",
    "select 'address', first_name, last_name, line1, line2, line3, line4, state, postcode,"
    " is_default_for_shipping, is_default_for_billing from address_useraddress",
    "select 'wishlist', name, visibility from wishlists_wishlist",
    "select 'wish', name, title, quantity from wishlists_line"
    " join wishlists_wishlist w on w.id = wishlist_id",
    "select 'review', p.title, r.title, score, body from reviews_productreview r"
    " join catalogue_product p on p.id = product_id",
    "select 'alert', title, status from customer_productalert"
    " join catalogue_product p on p.id = product_id",
    "select 'order', total_incl_tax, line1 from order_order"
    " left join order_shippingaddress a on a.id = shipping_address_id",
    "select 'ordered', title, quantity from order_line",
]

database = sqlite3.connect(f"file:{sys.argv[1]}/db.sqlite3?mode=ro", uri=True)
for query in QUERIES:
    for row in database.execute(query):
        print("|".join(" ".join(str(cell).split()) for cell in row))
