"""Creates nursery.sqlite3 with two users, prints the admin's address, and serves it."""

import logging
import os
import sys

import django
from django.contrib.auth import get_user_model
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "nursery.settings"
django.setup()
logging.disable(logging.WARNING)
call_command("migrate", run_syncdb=True, verbosity=0)
for name in ("ann", "bob"):
    if not (users := get_user_model().objects).filter(username=name).exists():
        users.create_superuser(name, password=os.environ["NURSERY_PASSWORD"])

server = ThreadedWSGIServer(("127.0.0.1", int([*sys.argv, 8000][1])), WSGIRequestHandler)
server.set_app(StaticFilesHandler(get_wsgi_application()))
print(f"http://127.0.0.1:{server.server_port}/admin/", flush=True)
server.serve_forever()
