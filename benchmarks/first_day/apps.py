"""Starts an app of a round from its seed, and reads its data."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

_FIRST_START_SECONDS = 900
"""An app is installed when it is first started."""


class AppError(Exception):
    """The app did not start. That says nothing about Trodden."""


@dataclass(frozen=True)
class App:
    url: str
    folder: Path
    state: Path

    def facts(self) -> Counter[str]:
        command = [sys.executable, str(self.folder / "facts.py"), str(self.state)]
        return Counter(subprocess.check_output(command, encoding="utf-8").splitlines())


@contextmanager
def started(folder: Path, log: Path) -> Iterator[App]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as state, log.open("wb") as output:
        command = ["bash", str(folder / "start.sh"), str(port), state]
        server = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
        try:
            _wait_until_listening(server, port, log)
            yield App(f"http://127.0.0.1:{port}", folder, Path(state))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def _wait_until_listening(server: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
    deadline = time.monotonic() + _FIRST_START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise AppError(f"the app did not start; see {log}")
