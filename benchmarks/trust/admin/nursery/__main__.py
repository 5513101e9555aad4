"""Creates the database, prints the port, and serves until standard input closes."""

import logging
import secrets
import sys
import threading

import django
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application

from benchmarks.trust.admin.nursery import PASSWORD, STOCK, USERNAME

CONTRIB = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")


def configure(database: str) -> None:
    settings.configure(
        SECRET_KEY=secrets.token_hex(),
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=f"{__package__}.urls",
        STATIC_URL="/static/",
        LOGGING_CONFIG=None,
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],  # For speed.
        INSTALLED_APPS=[__package__, *(f"django.contrib.{name}" for name in CONTRIB)],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
    )
    logging.disable(logging.WARNING)
    django.setup()


def fill_database() -> None:
    call_command("migrate", run_syncdb=True, verbosity=0)
    apps.get_model("auth.User").objects.create_superuser(USERNAME, password=PASSWORD)
    for name, stock in STOCK.items():
        apps.get_model("nursery.Plant").objects.create(name=name, stock=stock)


def serve() -> None:
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(StaticFilesHandler(get_wsgi_application()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_port, flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    configure(sys.argv[1])
    fill_database()
    serve()
