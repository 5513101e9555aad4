"""Seed (`reports.py seed`) or serve (`reports.py PORT`) SQL Explorer in the current folder."""

import sqlite3
import sys
from contextlib import closing

import django
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest
from django.urls import URLResolver, include, path
from django.utils.deprecation import MiddlewareMixin

SHOP = """
create table customers (id integer primary key, name text, city text);
insert into customers values (1, 'Ada Sample', 'Leeds'), (2, 'Ben Sample', 'York'),
  (3, 'Cleo Sample', 'Leeds'), (4, 'Dev Sample', 'Bath'), (5, 'Eve Sample', 'York');
create table products (id integer primary key, name text, price integer, stock integer);
insert into products values (1, 'Kettle', 35, 4), (2, 'Toaster', 28, 17), (3, 'Blender', 64, 2),
  (4, 'Mug', 6, 120), (5, 'Teapot', 19, 0), (6, 'Grinder', 42, 9);
create table orders (id integer primary key, customer_id integer, total integer, status text);
insert into orders values (101, 1, 35, 'shipped'), (102, 2, 64, 'pending'),
  (103, 1, 12, 'shipped'), (104, 3, 28, 'cancelled'), (105, 4, 42, 'pending'),
  (106, 5, 19, 'shipped'), (107, 2, 70, 'shipped');
"""
QUERIES = [
    ("All customers", "Everyone on the books", "select name, city from customers"),
    ("Price list", "Current prices", "select name, price from products"),
    ("Low stock", "Time to reorder", "select name, stock from products where stock < 5"),
    ("Customers by city", "", "select name from customers where city = '$$city:Leeds$$'"),
    ("Sales - Pending orders", "", "select id, total from orders where status = 'pending'"),
    (
        "Sales - Revenue by status",
        "",
        "select status, sum(total) as revenue from orders group by status",
    ),
    ("Old export", "No longer used", "select * from orders"),
    ("Old export v2", "Still used by finance", "select id, status from orders"),
]
CONTRIB = ["auth", "contenttypes", "sessions", "staticfiles"]
settings.configure(
    DEBUG=False,
    SECRET_KEY="sample-only",
    ALLOWED_HOSTS=["127.0.0.1", "localhost"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    X_FRAME_OPTIONS="SAMEORIGIN",
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), "explorer"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        f"{__name__}.AsTester",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                ]
            },
        }
    ],
    DATABASES={
        name: {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{name}.sqlite"}
        for name in ("default", "shop")
    },
    EXPLORER_CONNECTIONS={"Shop": "shop"},
    EXPLORER_DEFAULT_CONNECTION="shop",
    EXPLORER_ENABLE_ANONYMOUS_STATS=False,
)
urlpatterns: list[URLResolver] = []


class AsTester(MiddlewareMixin):
    """Stands in for a log-in: the app has no such page of its own."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = apps.get_model("auth.User").objects.get(username="tester")


def seed() -> None:
    with closing(sqlite3.connect("shop.sqlite")) as shop:
        shop.executescript(SHOP)
    call_command("migrate", verbosity=0)
    tester = apps.get_model("auth.User").objects.create_superuser("tester", "tester@example.com")
    connection = apps.get_model("explorer.DatabaseConnection").objects.get()
    for title, description, sql in QUERIES:
        query = apps.get_model("explorer.Query").objects.create(
            title=title,
            description=description,
            sql=sql,
            created_by_user=tester,
            database_connection=connection,
        )
        if title == "Price list":
            apps.get_model("explorer.QueryFavorite").objects.create(query=query, user=tester)


if __name__ == "__main__":
    django.setup()
    urlpatterns.append(path("", include("explorer.urls")))
    if sys.argv[1] == "seed":
        seed()
    else:
        handler = StaticFilesHandler(get_wsgi_application())
        run("127.0.0.1", int(sys.argv[1]), handler, threading=True)
