"""A loopback proxy that applies a release's changes to another loopback server."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from benchmarks.trust.changes import Release
from trodden.demo.shop import Response

REQUEST_HEADERS = ("Host", "Cookie", "Content-Type", "Origin", "Referer")
RESPONSE_HEADERS = ("Content-Type", "Location", "Cache-Control")


@dataclass
class Request:
    method: str
    path: str
    fields: dict[str, str]


@contextmanager
def proxy(upstream_port: int, release: Release) -> Iterator[int]:
    """Serve for the length of the block, on the port that is yielded."""
    with _Proxy(upstream_port, release) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class _Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, upstream_port: int, release: Release) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.upstream_port = upstream_port
        self.release = release


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Proxy

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser may leave at any moment.
            super().handle()

    def do_GET(self) -> None:
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        fields = dict(parse_qsl(form, keep_blank_values=True))
        request = Request(self.command, urlsplit(self.path).path, fields)
        self._cookies: list[str] = []
        response = self.server.release.around(request, self._forward)
        if "<html" in response.body:
            response.body = self.server.release.html(request, response.body)
        self._send(response)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the results."""

    def _forward(self, request: Request) -> Response:
        headers = {name: self.headers[name] for name in REQUEST_HEADERS if name in self.headers}
        with closing(HTTPConnection("127.0.0.1", self.server.upstream_port)) as upstream:
            upstream.request(request.method, self.path, urlencode(request.fields) or None, headers)
            answer = upstream.getresponse()
            body = answer.read().decode(errors="surrogateescape")
        self._cookies = answer.headers.get_all("Set-Cookie", [])
        kept = {name: answer.headers[name] for name in RESPONSE_HEADERS if name in answer.headers}
        if request.path.startswith("/static/"):
            kept["Cache-Control"] = "max-age=600"
        return Response(body, answer.status, kept)

    def _send(self, response: Response) -> None:
        body = response.body.encode(errors="surrogateescape")
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(body))}
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        for cookie in self._cookies:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()
        self.wfile.write(body)
