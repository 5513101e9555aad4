"""Serves the shop on loopback from a background thread."""

import socket
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

from trodden.demo.shop.app import App
from trodden.demo.shop.state import State
from trodden.demo.shop.variants import Variant
from trodden.demo.shop.web import Request, Response
from trodden.demo.shop.wording import LANGUAGES

COOKIE = "shop_session"
LARGEST_FORM = 64 * 1024
STATIC = Path(__file__).with_name("static")
ASSETS = {"shop.css": "text/css; charset=utf-8"} | dict.fromkeys(
    ("shop.js", "cafe.js"), "text/javascript; charset=utf-8"
)


class Shop:
    """``with Shop() as shop:`` serves ``shop.url("en")`` and ``shop.url("zh")``."""

    def __init__(self, variant: Variant | None = None, port: int = 0) -> None:
        self._server = _Server(App(variant or Variant()), port)

    @property
    def state(self) -> State:
        return self._server.app.state

    def url(self, language: str = "en") -> str:
        if language not in LANGUAGES:
            raise ValueError(f"the shop speaks {' and '.join(LANGUAGES)}, not {language!r}")
        return f"http://127.0.0.1:{self._server.server_port}/{language}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, app: App, port: int) -> None:
        self.app = app
        self.connections: set[socket.socket] = set()
        super().__init__(("127.0.0.1", port), _Connection)

    def server_close(self) -> None:
        super().server_close()
        # A kept-alive connection would go on serving this shop after another took its port.
        for connection in self.connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def do_GET(self) -> None:
        self._send(self._respond(""))

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > LARGEST_FORM:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return
        self._send(self._respond(self.rfile.read(int(length)).decode(errors="replace")))

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the test run."""

    def _respond(self, form: str) -> Response:
        url = urlsplit(self.path)
        language, _, path = url.path.removeprefix("/").partition("/")
        if language == "static" and path in ASSETS:
            headers = {"Content-Type": ASSETS[path], "Cache-Control": "max-age=600"}
            return Response((STATIC / path).read_text(encoding="utf-8"), headers=headers)
        if not language:
            return Response(status=HTTPStatus.FOUND, headers={"Location": "/en/"})
        if language not in LANGUAGES:
            return Response(status=HTTPStatus.NOT_FOUND)
        app = self.server.app
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get(COOKIE)
        session = app.session(cookie.value if cookie else "", language)
        fields = dict(parse_qsl(url.query) + parse_qsl(form))
        response = app.handle(Request(self.command, language, path, fields, session, app.wording))
        response.headers["Set-Cookie"] = f"{COOKIE}={session.id}; Path=/; HttpOnly; SameSite=Lax"
        return response

    def _send(self, response: Response) -> None:
        body = response.body.encode()
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
        }
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
