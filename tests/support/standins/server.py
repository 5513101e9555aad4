"""What the two stand-in servers share: a loopback port, and faults around one command."""

import socket
import socketserver
import sys
import threading
from contextlib import suppress


class Hangup(Exception):
    """Close the connection with no reply."""


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True
    request_queue_size = 32

    def __init__(self, phone, handler, port=0):
        super().__init__(("127.0.0.1", port), handler)
        self.phone, self.port = phone, self.server_address[1]
        self.closing = threading.Event()
        self.errors = []
        self._connections = set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def get_request(self):
        connection, address = super().get_request()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connections.add(connection)
        return connection, address

    def close_request(self, request):
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), Hangup | ConnectionError):
            self.errors.append(sys.exception())
            super().handle_error(request, client_address)

    def cut_connections(self):
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def stop(self):
        if not self.closing.is_set():
            self.closing.set()
            self.shutdown()
            self.server_close()
            self.cut_connections()

    def spoil(self, fault, body):
        """The reply's body as a fault of the wire leaves it."""
        if fault == "slow":
            self.closing.wait()
        if fault in ("slow", "drop"):
            raise Hangup
        return body[: len(body) // 2] if fault == "cut" else body
