"""Connects to the adb server and runs shell commands, with the timeouts that adbutils lacks."""

import os
import shlex
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import adbutils

from device_agent.driver import ReplyLost
from device_agent.phone.exchanges import noted
from device_agent.phone.retries import NotSent

_ADDRESS = ("ANDROID_ADB_SERVER_HOST", "ANDROID_ADB_SERVER_PORT")
_EXIT = "X4EXIT:"
FAILURES = (adbutils.AdbError, OSError, EOFError, ValueError, subprocess.SubprocessError)


class _PlainConnection(adbutils.AdbConnection):  # type: ignore[misc]
    """adbutils's own starts a server on the default port whenever the named one is silent."""

    def _safe_connect(self) -> Any:
        return self._create_socket()


class Server(adbutils.AdbClient):  # type: ignore[misc]
    def __init__(self, timeout: float) -> None:
        super().__init__()
        self.timeout = timeout
        self._version = 0
        named = any(name in os.environ for name in _ADDRESS)
        self._connect = _PlainConnection if named else adbutils.AdbConnection

    def make_connection(self, timeout: float | None = None) -> Any:
        connection = self._connect(self.host, self.port)
        connection.conn.settimeout(self.timeout)
        connection.conn.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def server_version(self) -> int:
        """adbutils asks before every command."""
        self._version = self._version or super().server_version()
        return self._version

    def attached(self) -> list[Any]:
        try:
            return list(self.list(extended=True))
        except FAILURES as error:
            # adbutils brings an adb of its own on most hosts, but not on Apple silicon.
            first = "Run" if shutil.which("adb") else "Install Android's platform-tools and run"
            raise NotSent(
                f"No adb server answers at {self.host}:{self.port} ({error}). {first} "
                f"`adb start-server`, or correct {' and '.join(_ADDRESS)}."
            ) from error


class Output(NamedTuple):
    status: int
    text: str


class Device(adbutils.AdbDevice):  # type: ignore[misc]
    def create_connection(self, network: Any, address: Any) -> Any:
        """Any failure here is an `AdbError`, which tells a caller that nothing was sent."""
        try:
            return super().create_connection(network, address)
        except (OSError, ValueError) as error:
            raise adbutils.AdbError(str(error)) from error

    def shell(self, cmdargs: Any, stream: bool = False, **options: Any) -> Any:
        """Only uiautomator2 calls this. Its server lives as long as its stream stays open."""
        result = super().shell(cmdargs, stream, **(options | {"timeout": self._client.timeout}))
        if stream:
            result.conn.settimeout(None)
        return result

    def run(self, *words: str, timeout: float = 0) -> Output:
        """Run one command. Each word is quoted, so none can be read as shell syntax."""
        with noted("shell", words) as exchange:
            output = exchange.reply = self._run(words, timeout)
        return output

    def _run(self, words: tuple[str, ...], timeout: float) -> Output:
        connection = self.stream(*words, then=f"; echo {_EXIT}$?")
        with connection, self._replying(words[0]):
            connection.settimeout(max(timeout, self._client.timeout))
            output = b"".join(iter(lambda: connection.recv(65536), b""))
            text, marked, status = output.decode(errors="replace").rpartition(_EXIT)
            if not marked:
                raise EOFError("its output was cut short")
            return Output(int(status), text.replace("\r\n", "\n").strip())

    def stream(self, *words: str, then: str = "") -> socket.socket:
        try:
            connection = self.open_transport()
        except FAILURES as error:
            raise self.lost(error) from error
        sock: socket.socket = connection.conn
        try:
            with self._replying(words[0]):
                connection.send_command(f"shell:{shlex.join(words)}{then}")
                connection.check_okay()
        except ReplyLost:
            sock.close()
            raise
        return sock

    def put(self, file: Path, destination: str) -> None:
        with self._replying("the copy of a file"), file.open("rb") as source:
            self.sync.push(source, destination, mode=0o644, check=True)

    def lost(self, cause: BaseException) -> NotSent:
        return NotSent(
            f"The Android device {self.serial} cannot be reached ({cause}). "
            "Check its cable and that `adb devices` lists it as a device."
        )

    @contextmanager
    def _replying(self, command: str) -> Iterator[None]:
        try:
            yield
        except (*FAILURES, AssertionError) as error:
            raise ReplyLost(f"{self.serial} gave no answer to {command}: {error}") from error
