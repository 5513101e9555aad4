"""Serve one Roundup tracker at /demo/ through its WSGI handler."""

import sys
from collections.abc import Iterable
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment
from wsgiref.util import shift_path_info

from roundup.cgi.wsgi_handler import RequestDispatcher


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


def main(port: int, home: str) -> None:
    tracker = RequestDispatcher(home)

    def app(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if shift_path_info(environ) != "demo":
            start("302 Found", [("Location", "/demo/")])
            return []
        body: Iterable[bytes] = tracker(environ, start)
        return body

    make_server("127.0.0.1", port, app, Server).serve_forever()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
