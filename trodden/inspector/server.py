"""Serves the inspector's page on loopback, to the one browser tab that holds its token."""

import json
import secrets
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from trodden.errors import InputError, Unreachable
from trodden.inspector.asked import Asked
from trodden.inspector.inspector import Inspector
from trodden.pages import Page
from trodden.terminal import Terminal

LARGEST_REQUEST = 64 * 1024
_SCRIPTS = ("asking.js", "screen.js", "step.js", "case.js", "pause.js", "recording.js", "page.js")


class Server(ThreadingHTTPServer):
    def __init__(self, inspector: Inspector, port: int = 0) -> None:
        page = Page(__file__, ("page.css",), _SCRIPTS, connect="'self'")
        self.inspector, self.turn = inspector, threading.Lock()
        self.token = secrets.token_urlsafe(24)
        self.page = "".join(page.around("Trodden inspector", [page.read("page.html")])).encode()
        self.policy = f"{page.policy}; frame-ancestors 'none'"
        try:
            super().__init__(("127.0.0.1", port), _Request)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port}: {error}") from None

    @property
    def url(self) -> str:
        """A browser never sends the fragment, so the token is in no log and no referrer."""
        return f"http://127.0.0.1:{self.server_port}/#{self.token}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Request(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        if not self._addresses_us():
            self._refuse(HTTPStatus.FORBIDDEN, "the inspector answers only at its own address")
        elif self.path != "/":
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")
        else:
            self._send(HTTPStatus.OK, "text/html; charset=utf-8", self.server.page)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (self._addresses_us() and self._comes_from_our_page()):
            self._refuse(HTTPStatus.FORBIDDEN, "open the address that `trodden inspect` printed")
        elif not length.isdecimal() or int(length[:20]) > LARGEST_REQUEST:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the step is too long")
        else:
            body = self.rfile.read(int(length))
            try:
                with self.server.turn:
                    answer = self.server.inspector.answer(self.path[1:], Asked(body))
                self._send(HTTPStatus.OK, "application/json", json.dumps(answer).encode())
                if self.server.inspector.finished:
                    self.server.shutdown()
            except InputError as error:
                self._refuse(HTTPStatus.BAD_REQUEST, str(error))
            except Unreachable as error:
                self._refuse(HTTPStatus.BAD_GATEWAY, str(error))

    def log_message(self, format: str, *args: Any) -> None:
        """A request's line is another program's text, and stays out of the terminal."""

    def _addresses_us(self) -> bool:
        """A page that has pointed its own name at loopback still sends that name."""
        port = self.server.server_port
        return self.headers.get("Host") in (f"127.0.0.1:{port}", f"localhost:{port}")

    def _comes_from_our_page(self) -> bool:
        given = self.headers.get("Authorization", "").encode(errors="replace")
        own = self.headers.get("Origin") == f"http://{self.headers.get('Host')}"
        return own and secrets.compare_digest(given, f"Bearer {self.server.token}".encode())

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(status, "application/json", json.dumps({"error": why}).encode())

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {
            "Content-Type": media_type,
            "Content-Length": str(len(body)),
            "Content-Security-Policy": self.server.policy,
            "Cache-Control": "no-store",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "X-Frame-Options": "DENY",
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def serve_page(inspector: Inspector, port: int = 0) -> None:
    """Prints its address, and returns on Ctrl-C or when the inspector is `finished`."""
    with Server(inspector, port) as server, suppress(KeyboardInterrupt):
        Terminal().line("Open ", (server.url, "bold"), " and stop with Ctrl-C.")
        try:
            server.serve_forever()
        finally:
            server.turn.acquire()  # A request that is under way ends first, and no other begins.
