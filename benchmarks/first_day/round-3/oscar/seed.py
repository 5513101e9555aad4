"""Fill a new shop with sample data."""

from pathlib import Path
from typing import Any

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from oscar.core.loading import get_class
from PIL import Image

PRODUCTS = [
    ("示例小说：山间来信", "图书", 39, 20),
    ("示例小说：海边的灯塔", "图书", 45, 20),
    ("家常菜入门", "图书", 28, 20),
    ("星空图鉴", "图书", 88, 0),
    ("方格笔记本", "文具", 12, 50),
    ("黑色钢笔", "文具", 60, 3),
]


def make(model: str, **fields: Any) -> Any:
    return apps.get_model(model).objects.create(**fields)


django.setup()
connection.cursor().execute("pragma synchronous = off")
call_command("migrate", verbosity=0)
Path(settings.MEDIA_ROOT).mkdir()
Image.new("RGB", (200, 120), "lightgray").save(f"{settings.MEDIA_ROOT}/image_not_found.jpg")
user = apps.get_model("auth.User").objects.create_user(
    "tester", "tester@example.com", "Bench-pass-2024"
)
china = make("address.Country", iso_3166_1_a2="CN", printable_name="中国", is_shipping_country=True)
kind = make("catalogue.ProductClass", name="示例商品", slug="sample")
partner = make("partner.Partner", name="Sample supplier")
categories = {
    name: apps.get_model("catalogue.Category").add_root(name=name, slug=slug)
    for name, slug in [("图书", "books"), ("文具", "stationery")]
}
products = []
for number, (title, category, price, stock) in enumerate(PRODUCTS, 1):
    product = make(
        "catalogue.Product",
        title=title,
        slug="item",
        upc=f"S00{number}",
        product_class=kind,
        description="仅供测试的商品。",
    )
    product.categories.add(categories[category])
    make(
        "partner.StockRecord",
        product=product,
        partner=partner,
        partner_sku=product.upc,
        price=price,
        num_in_stock=stock,
    )
    products.append(product)
for name, street, city in [("三", "示例路1号", "北京"), ("四", "样板街2号", "上海")]:
    make(
        "address.UserAddress",
        user=user,
        first_name=name,
        last_name="张",
        line1=street,
        line4=city,
        postcode="100000",
        country=china,
    )
make("wishlists.WishList", owner=user, name="生日礼物", key="sample").add(products[1])
basket = make("basket.Basket", owner=user)
basket.strategy = get_class("partner.strategy", "Default")()
basket.add_product(products[4], 2)
basket.add_product(products[2], 1)
call_command("rebuild_index", interactive=False, verbosity=0)
