"""Load the whole site, and only then open the port."""

import sys

from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application
from django.urls import resolve

if __name__ == "__main__":
    application = StaticFilesHandler(get_wsgi_application())
    resolve("/")
    run("127.0.0.1", int(sys.argv[1]), application, threading=True)
