"""An adb server with one device, on loopback."""

import http.client
import select
import shlex
import socketserver
import struct
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tests.support.standins.android_automator import Automator
from tests.support.standins.android_shell import JAR, Shell
from tests.support.standins.server import Hangup, Server

SERIAL = "standin-1"


@cache
def _server_jar():
    """Already on the device, since pushing it takes longer than most tests."""
    return (
        Path(find_spec("uiautomator2").origin).with_name("assets").joinpath("u2.jar").read_bytes()
    )


class AdbServer(Server):
    def __init__(self, phone):
        self.phone, self.files = phone, {JAR: _server_jar()}
        self.others = {}
        """The states of further devices, which can only be listed, by serial."""
        self.connections = 0
        self.shell, self.automator = Shell(self), Automator(self)
        self.followers = {}
        """For each open logcat stream, its command and how much of the log it has had."""
        super().__init__(phone, _Connection)
        self.url = f"android://{SERIAL}"

    def unplug(self):
        self.phone.plugged = False
        self.automator.kill()
        self.cut_connections()

    def flush_log(self):
        """Runs before each reply, so that a crash is logged no later than it shows."""
        with self.phone.lock:
            for connection, (words, start) in list(self.followers.items()):
                self.followers[connection] = words, len(self.phone.log)
                lines = self.shell.log_lines(words, start)
                try:
                    connection.sendall("".join(f"{line}\n" for line in lines).encode())
                except OSError:
                    del self.followers[connection]


class _Connection(socketserver.StreamRequestHandler):
    def handle(self):
        adb, phone = self.server, self.server.phone
        adb.connections += 1
        request = self._request()
        if request == "host:version":
            self._okay("0029")
        elif request in ("host:devices", "host:devices-l"):
            states = ({SERIAL: "device"} if phone.plugged else {}) | adb.others
            self._okay("".join(f"{s}\t{state} model:Stand_in\n" for s, state in states.items()))
        elif not request.startswith("host:tport:serial:"):
            self._unknown(request)
        elif (serial := request.removeprefix("host:tport:serial:")) != SERIAL or not phone.plugged:
            state = adb.others.get(serial)
            self._fail(f"device {state}" if state else f"device '{serial}' not found")
        else:
            self.wfile.write(b"OKAY" + bytes(8))
            self._serve(self._request())

    def _serve(self, service):
        adb = self.server
        kind, _, command = service.partition(":")
        if service == "tcp:9008":
            self._http() if adb.automator.owner else self._fail("closed")
        elif service == "sync:":
            self._sync()
        elif kind != "shell":
            self._unknown(service)
        elif "app_process" in command:
            self._run_automator()
        elif command.startswith("logcat") and " -d " not in command:
            self.wfile.write(b"OKAY")
            adb.followers[self.connection] = shlex.split(command), 0
            adb.flush_log()
            self._wait_for_hangup()
            adb.followers.pop(self.connection, None)
        else:
            with adb.phone.lock:
                adb.phone.requests.append(f"shell {command}")
                output = adb.shell.run(command)
            self.wfile.write(b"OKAY" + output.encode())

    def _run_automator(self):
        automator = self.server.automator
        if JAR not in self.server.files:
            self.wfile.write(b"OKAYAborted\n")
        elif automator.owner:
            self.wfile.write(b"OKAYjava.lang.IllegalStateException: already registered!\n")
        else:
            automator.owner = self
            self.wfile.write(b"OKAY[server] INFO: [UiAutomator2Server] Starting Server\n")
            self._wait_for_hangup()
            if automator.owner is self:
                automator.kill()

    def _http(self):
        adb = self.server
        self.wfile.write(b"OKAY")
        route = self.rfile.readline().decode().rpartition(" ")[0]
        length = int(http.client.parse_headers(self.rfile).get("Content-Length", 0))
        status, body, fault = "200 OK", b"pong", None
        if route == "POST /jsonrpc/0":
            with adb.phone.lock:
                body, fault = adb.automator.handle(self.rfile.read(length))
            adb.flush_log()
        elif route == "GET /ping":
            adb.phone.requests.append("ping")
        else:
            adb.phone.unknown.append(route)
            status, body = "404 Not Found", b"Not Found!!!"
        head = f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n\r\n"
        self.wfile.write(head.encode() + adb.spoil(fault, body))

    def _sync(self):
        files = self.server.files
        self.wfile.write(b"OKAY")
        verb, length = struct.unpack("<4sI", self.rfile.read(8))
        path = self.rfile.read(length).decode()
        if verb == b"STAT":
            found = (0o100644, len(files[path]), 1) if path in files else (0, 0, 0)
            self.wfile.write(b"STAT" + struct.pack("<III", *found))
        elif verb == b"SEND":
            data = bytearray()
            while (header := struct.unpack("<4sI", self.rfile.read(8)))[0] == b"DATA":
                data += self.rfile.read(header[1])
            files[path.rpartition(",")[0]] = bytes(data)
            self.wfile.write(b"OKAY" + bytes(4))
        else:
            self._unknown(f"sync {verb}")

    def _wait_for_hangup(self):
        select.select([self.connection], [], [])

    def _request(self):
        length = self.rfile.read(4)
        if not length:
            raise Hangup
        return self.rfile.read(int(length, 16)).decode()

    def _okay(self, text):
        self.wfile.write(f"OKAY{len(text):04x}{text}".encode())

    def _fail(self, text):
        self.wfile.write(f"FAIL{len(text):04x}{text}".encode())

    def _unknown(self, request):
        self.server.phone.unknown.append(request)
        self._fail("unknown host service")
