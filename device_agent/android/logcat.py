"""Reads an Android app's crashes and log lines from logcat, from its launch on."""

import re
import socket
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from device_agent.android.automator import Automator
from device_agent.driver import DeviceError
from device_agent.phone.exchanges import noted
from trodden_core.v1.device_pb2 import Incident

EVENT = re.compile(r"\b(am_crash|am_anr|am_proc_start)\s*: \[(.*)")
LINE = re.compile(r"\S+ \S+ +(?P<pid>\d+) +\d+ \w (?P<tag>.*?) *:(?: |$)")
_KINDS = {"am_crash": Incident.KIND_CRASH, "am_anr": Incident.KIND_NOT_RESPONDING}
_EVENTS = ("-b", "events", "am_crash:I", "am_anr:I", "am_proc_start:I", "*:S")
# uiautomator2 logs every request, typed text included, and every hidden view of every dump.
_REQUESTS, _HIDDEN_VIEWS = "UIAutomatorStub", "AccessibilityNodeInfoDumper"
_LOG = ("-b", "main", "-b", "system", "-b", "crash", f"{_HIDDEN_VIEWS}:S")
_TRACE_LINES = 50
_LOG_LINES = 200


class Logcat:
    """Follows the logs as they are written: asking costs no round trip, and a busy phone soon
    overwrites its older lines."""

    def __init__(self, automator: Automator, package: str) -> None:
        self._automator, self._package = automator, package
        clock = automator.shell("date", "+%s.%N").text
        now = re.match(r"(\d+)\.(\d{3})?", clock)
        if now is None:
            raise DeviceError(f"The device's clock cannot be read: {clock[:80]!r}")
        self._command = ("logcat", "-v", "threadtime", "-T", f"{now[1]}.{now[2] or '000'}")
        self._pids = set(re.findall(r"\d+", automator.shell("pidof", package).text))
        self._server_pids: set[str] = set()
        self._events = _Stream(automator, *self._command, *_EVENTS)
        self._log = _Stream(automator, *self._command, *_LOG)
        self._lines: deque[str] = deque(maxlen=_LOG_LINES)
        self._seen: set[str] = set()

    def incidents(self) -> list[Incident]:
        """Those that are new."""
        # The log is read first, so that the start of each process in it is among the events.
        logged, events = self._log.lines(), self._events.lines()
        found = []
        for line in self._dump(*_EVENTS) if events is None else events:
            if line not in self._seen and (incident := self._incident(line)):
                found.append(incident)
            self._seen.add(line)
        self._keep(logged or ())
        return found

    def close(self) -> list[str]:
        """The newest lines by or about the app."""
        try:
            self.incidents()
            remaining = self._own(self._dump(*_LOG))
        finally:
            self.stop()
        known = set(remaining)
        return [*(line for line in self._lines if line not in known), *remaining][-_LOG_LINES:]

    def stop(self) -> None:
        self._events.close()
        self._log.close()

    def _incident(self, line: str) -> Incident | None:
        event = EVENT.search(line)
        if event is None:
            return None
        tag, fields = event[1], event[2].removesuffix("]").split(",")
        # [user,pid,uid,process,…] for a start, and [user,pid,process,flags,…] otherwise.
        process = "".join(fields[3:4] if tag == "am_proc_start" else fields[2:3])
        if process.partition(":")[0] != self._package:
            return None
        if fields[4:5] != ["Native crash"]:  # That event has the pid of the system's server.
            self._pids.update(number for number in fields[:2] if number != "0")
        if tag not in _KINDS:
            return None
        trace = self._own(self._dump("-b", "crash")) if tag == "am_crash" else []
        detail = "\n".join([f"{process}: {','.join(fields[4:])}", *trace[:_TRACE_LINES]])
        return Incident(kind=_KINDS[tag], detail=detail)

    def _keep(self, lines: Iterable[str]) -> None:
        """A stream that was opened anew repeats itself."""
        self._lines.extend([line for line in self._own(lines) if line not in self._lines])

    def _own(self, lines: Iterable[str]) -> list[str]:
        parsed = [(line, head) for line in lines if (head := LINE.match(line))]
        for line, head in parsed:
            if head["tag"] in (_REQUESTS, _HIDDEN_VIEWS):
                self._server_pids.add(head["pid"])
            elif head["tag"] == "DEBUG" and re.search(rf">>> {re.escape(self._package)}[ :]", line):
                self._pids.add(head["pid"])  # Another process writes a native crash's trace.
        return [
            line
            for line, head in parsed
            if head["pid"] not in self._server_pids
            and (head["pid"] in self._pids or self._package in line)
        ]

    def _dump(self, *options: str) -> list[str]:
        program, *common = self._command
        return self._automator.shell(program, "-d", *common, *options).text.splitlines()


class _Stream:
    """The output of a command that keeps running."""

    def __init__(self, automator: Automator, *command: str) -> None:
        self._device, self._command = automator.device, command
        self._socket: socket.socket | None = None
        self._unread = b""
        self._open()

    def lines(self) -> list[str] | None:
        """Those that are new. None if the stream was cut: the command then starts again."""
        if self._socket:
            try:
                while chunk := self._socket.recv(65536):
                    self._unread += chunk
            except BlockingIOError:
                whole, _, self._unread = self._unread.rpartition(b"\n")
                if lines := whole.decode(errors="replace").splitlines():
                    with noted("log", self._command) as exchange:
                        exchange.reply = lines
                return lines
            except OSError:
                pass
        self.close()
        self._open()
        return None

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self._unread = None, b""

    def _open(self) -> None:
        with suppress(DeviceError):  # The next read of the screen reports a lost device.
            self._socket = self._device.stream(*self._command)
            self._socket.setblocking(False)
