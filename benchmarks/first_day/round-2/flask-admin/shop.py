"""A sample stationery shop on Flask-Admin, in Chinese.

`python shop.py DIR` seeds DIR/shop.sqlite; `python shop.py DIR PORT` serves it.
"""

import sys
from datetime import date
from pathlib import Path

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_admin.theme import Bootstrap4Theme
from flask_babel import Babel
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
from wtforms.validators import NumberRange, Regexp

STATUSES = ["待付款", "待发货", "已发货", "已完成", "已取消"]
LEVELS = ["普通", "银卡", "金卡"]
LABELS = {
    "name": "名称",
    "note": "备注",
    "sku": "货号",
    "price": "单价",
    "stock": "库存",
    "on_sale": "上架",
    "category": "分类",
    "phone": "手机号",
    "city": "城市",
    "level": "会员等级",
    "number": "订单号",
    "customer": "客户",
    "product": "商品",
    "quantity": "数量",
    "status": "状态",
    "day": "下单日期",
}


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)


class Category(Base):
    __tablename__ = "category"
    name: Mapped[str] = mapped_column(String(20), unique=True)
    note: Mapped[str | None] = mapped_column(String(80))

    def __str__(self) -> str:
        return self.name


class Product(Base):
    __tablename__ = "product"
    sku: Mapped[str] = mapped_column(String(10), unique=True)
    name: Mapped[str] = mapped_column(String(40))
    category_id: Mapped[int | None] = mapped_column(ForeignKey("category.id"))
    category: Mapped[Category | None] = relationship()
    price: Mapped[float]
    stock: Mapped[int]
    on_sale: Mapped[bool] = mapped_column(default=False)
    note: Mapped[str | None] = mapped_column(Text)

    def __str__(self) -> str:
        return self.name


class Customer(Base):
    __tablename__ = "customer"
    name: Mapped[str] = mapped_column(String(20))
    phone: Mapped[str] = mapped_column(String(20), unique=True)
    city: Mapped[str | None] = mapped_column(String(20))
    level: Mapped[str] = mapped_column(String(10), default="普通")

    def __str__(self) -> str:
        return self.name


class Order(Base):
    __tablename__ = "orders"
    number: Mapped[str] = mapped_column(String(20), unique=True)
    customer_id: Mapped[int] = mapped_column(ForeignKey("customer.id"))
    customer: Mapped[Customer] = relationship()
    product_id: Mapped[int] = mapped_column(ForeignKey("product.id"))
    product: Mapped[Product] = relationship()
    quantity: Mapped[int]
    status: Mapped[str] = mapped_column(String(10), default="待付款")
    day: Mapped[date]


class ShopView(ModelView):
    column_labels = LABELS
    can_view_details = True
    page_size = 10


class CategoryView(ShopView):
    create_modal = True
    edit_modal = True


class ProductView(ShopView):
    column_list = ("sku", "name", "category", "price", "stock", "on_sale")
    form_columns = column_details_list = (*column_list, "note")
    column_searchable_list = ("name", "sku")
    column_filters = ("price", "stock", "on_sale")
    column_editable_list = ("stock",)
    form_args = {"price": {"validators": [NumberRange(min=0)]}}


class CustomerView(ShopView):
    column_labels = {**LABELS, "name": "姓名"}
    column_searchable_list = ("name", "phone")
    column_filters = ("city", "level")
    form_choices = {"level": [(level, level) for level in LEVELS]}
    form_args = {"phone": {"validators": [Regexp(r"^1\d{10}$", message="请输入11位手机号")]}}


class OrderView(ShopView):
    column_list = ("number", "customer", "product", "quantity", "status", "day")
    form_columns = column_details_list = column_list
    column_searchable_list = ("number",)
    column_filters = ("status", "quantity")
    form_choices = {"status": [(status, status) for status in STATUSES]}


def sample_rows() -> list[Base]:
    """Return the shop's sample data."""
    kinds = [
        Category(name=name, note=note)
        for name, note in [
            ("书写工具", "各类笔"),
            ("纸品", "本册与打印纸"),
            ("桌面用品", "装订与收纳"),
            ("节日礼品", "暂无商品"),
        ]
    ]
    goods = [
        ("黑色中性笔", 0, 2.5, 320),
        ("红色中性笔", 0, 2.5, 140),
        ("自动铅笔", 0, 6.8, 75),
        ("入门钢笔", 0, 58.0, 12),
        ("横线笔记本", 1, 9.9, 210),
        ("方格笔记本", 1, 12.5, 8),
        ("复印纸", 1, 26.0, 60),
        ("便利贴", 1, 4.5, 180),
        ("订书机", 2, 18.0, 35),
        ("回形针", 2, 3.2, 500),
        ("护眼台灯", 2, 129.0, 5),
        ("旧款台历", 1, 7.0, 0),
        ("旧款笔筒", 2, 11.0, 0),
    ]
    products = [
        Product(
            sku=f"P{101 + i}",
            name=name,
            category=kinds[kind],
            price=price,
            stock=stock,
            on_sale=stock > 0,
        )
        for i, (name, kind, price, stock) in enumerate(goods)
    ]
    people = [
        ("张三", "北京", 2),
        ("李四", "上海", 0),
        ("王五", "杭州", 1),
        ("赵六", "上海", 1),
        ("孙七", "成都", 0),
        ("周八", "广州", 0),
    ]
    customers = [
        Customer(name=name, phone=f"1000000000{i + 1}", city=city, level=LEVELS[level])
        for i, (name, city, level) in enumerate(people)
    ]
    sales = [(0, 0, 20, 3), (1, 6, 5, 2), (2, 3, 1, 1), (0, 4, 10, 1), (3, 8, 2, 0), (1, 7, 6, 4)]
    orders = [
        Order(
            number=f"D{2401 + i}",
            customer=customers[who],
            product=products[what],
            quantity=quantity,
            status=STATUSES[status],
            day=date(2024, 5, 6 + i),
        )
        for i, (who, what, quantity, status) in enumerate(sales)
    ]
    return [*kinds, *products, *customers, *orders]


def main() -> None:
    app = Flask(__name__)
    app.secret_key = "sample-key-for-a-local-test-shop"
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{Path(sys.argv[1]).resolve()}/shop.sqlite"
    Babel(app, default_locale="zh_Hans_CN")
    db = SQLAlchemy(app)
    admin = Admin(app, name="示例文具店", theme=Bootstrap4Theme())
    admin.add_view(ProductView(Product, db, name="商品"))
    admin.add_view(OrderView(Order, db, name="订单"))
    admin.add_view(CustomerView(Customer, db, name="客户"))
    admin.add_view(CategoryView(Category, db, name="商品分类", category="基础资料"))
    if len(sys.argv) > 2:
        app.run("127.0.0.1", int(sys.argv[2]))
        return
    with app.app_context():
        Base.metadata.create_all(db.engine)
        db.session.add_all(sample_rows())
        db.session.commit()


if __name__ == "__main__":
    main()
