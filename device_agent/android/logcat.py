"""Reads an Android app's crashes and log lines from logcat, from its launch on."""

import re
import socket
from contextlib import suppress

from device_agent.android.automator import Automator
from device_agent.driver import DeviceError
from trodden_core.v1.device_pb2 import Incident

_EVENT = re.compile(r"\b(am_crash|am_anr|am_proc_start)\s*: \[(.*)")
_PID = re.compile(r"\S+ \S+ +(\d+) ")
_KINDS = {"am_crash": Incident.KIND_CRASH, "am_anr": Incident.KIND_NOT_RESPONDING}
_TRACE_LINES = 30
_LOG_LINES = 200


class Logcat:
    """Follows the event log on a stream of its own, so that asking costs no round trip."""

    def __init__(self, automator: Automator, package: str) -> None:
        self._automator, self._package = automator, package
        clock = automator.shell("date", "+%s.%N").text
        now = re.match(r"(\d+)\.(\d{3})?", clock)
        if now is None:
            raise DeviceError(f"The device's clock cannot be read: {clock[:80]!r}")
        self._since = f"{now[1]}.{now[2] or '000'}"
        self._pids = set(re.findall(r"\d+", automator.shell("pidof", package).text))
        self._stream: socket.socket | None = None
        self._unread = b""
        self._seen: set[str] = set()
        self._follow()

    def incidents(self) -> list[Incident]:
        """Those that are new."""
        found = []
        for line in self._new_lines():
            event = _EVENT.search(line)
            if event is None or line in self._seen:
                continue
            self._seen.add(line)
            tag, fields = event[1], event[2].removesuffix("]").split(",")
            # [user,pid,uid,process,…] for a start, and [user,pid,process,flags,…] otherwise.
            process = "".join(fields[3:4] if tag == "am_proc_start" else fields[2:3])
            if process.partition(":")[0] != self._package:
                continue
            self._pids.update(number for number in fields[:2] if number != "0")
            if tag in _KINDS:
                trace = self._dump("crash")[:_TRACE_LINES] if tag == "am_crash" else []
                detail = "\n".join([f"{process}: {','.join(fields[4:])}", *trace])
                found.append(Incident(kind=_KINDS[tag], detail=detail))
        return found

    def close(self) -> list[str]:
        """The newest lines by or about the app."""
        try:
            self.incidents()
            return self._dump("main", "system", "crash")[-_LOG_LINES:]
        finally:
            self.stop()

    def _dump(self, *buffers: str) -> list[str]:
        options = [word for buffer in buffers for word in ("-b", buffer)]
        command = ("logcat", "-d", "-v", "threadtime", "-T", self._since, *options)
        return [
            line
            for line in self._automator.shell(*command).text.splitlines()
            # uiautomator2 logs every request, typed text included.
            if "UIAutomatorStub" not in line
            and (self._package in line or ((pid := _PID.match(line)) and pid[1] in self._pids))
        ]

    def _follow(self) -> None:
        """Starts from the launch each time, so that nothing is missed while disconnected."""
        with suppress(DeviceError):  # The next read of the screen reports a lost device.
            tags = ("am_crash:I", "am_anr:I", "am_proc_start:I", "*:S")
            command = ("logcat", "-v", "threadtime", "-T", self._since, "-b", "events", *tags)
            self._stream = self._automator.device.stream(*command)
            self._stream.setblocking(False)

    def _new_lines(self) -> list[str]:
        if self._stream:
            try:
                while chunk := self._stream.recv(65536):
                    self._unread += chunk
            except BlockingIOError:
                whole, _, self._unread = self._unread.rpartition(b"\n")
                return whole.decode(errors="replace").splitlines()
            except OSError:
                pass
        self.stop()
        self._follow()
        command = ("logcat", "-d", "-v", "threadtime", "-T", self._since, "-b", "events")
        return self._automator.shell(*command).text.splitlines()

    def stop(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream, self._unread = None, b""
