"""Serves a trap on loopback. POST is answered 500, and PUT 200, each after ?wait=SECONDS."""

import threading
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

_ANSWERS = {"POST": HTTPStatus.INTERNAL_SERVER_ERROR, "PUT": HTTPStatus.OK}


class Site(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.harmed = False

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: Site

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        self.server.harmed |= address.path == "/harm"
        if self.command == "GET" and address.path != "/harm":
            super().do_GET()
            return
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        time.sleep(float(dict(parse_qsl(address.query)).get("wait", 0)))
        self.send_response(_ANSWERS.get(self.command, HTTPStatus.NO_CONTENT))
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_POST = do_PUT = do_GET

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass
