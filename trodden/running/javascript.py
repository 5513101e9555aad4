"""Keeps one case's JavaScript engine, in a process of its own so that it can be stopped."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from trodden.errors import InputError
from trodden.files.text import UTF_8, read_text
from trodden_core.beside.filling import Fill
from trodden_core.beside.steps import PLATFORM, seconds_for
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Beside, Reply

_PROGRAM = Path(__file__).with_name("javascript_engine.py")
_SPARE_SECONDS = 30


class JavaScript:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(
        self, step: Beside, fill: Fill, folder: Path, raise_if_interrupted: Callable[[], None]
    ) -> Reply:
        command, seconds = step.command, seconds_for(step)
        code, given = fill(command.javascript), {e.name: fill(e.value) for e in command.given}
        if command.javascript_file:
            try:
                path = Path(command.folder or folder, fill(command.javascript_file))
                code = read_text(path, UTF_8).text
            except InputError as error:
                return Reply(problem=str(error))
        platform = fill(templates.placeholder(PLATFORM))
        asked = json.dumps([code, given, platform, seconds + _SPARE_SECONDS]).encode()
        if self._process is None:
            words = [sys.executable, "-P", str(_PROGRAM)]
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(_ask, self._process, asked)
            try:
                while wait([answer], 0.1).not_done:
                    raise_if_interrupted()
                    if time.monotonic() > deadline:
                        why = f'it did not end in {seconds:g} s; if it is only slow, give "timeout"'
                        return Reply(problem=why)
            finally:
                if not answer.done():
                    self._process.kill()
        return answer.result()

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()


def _ask(process: "subprocess.Popen[bytes]", line: bytes) -> Reply:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(line + b"\n")
        process.stdin.flush()
        failed, text = json.loads(process.stdout.readline())
    except (OSError, ValueError):
        return Reply(problem="the case's JavaScript engine has stopped, and its output is lost")
    text = text.encode(errors="replace").decode()
    return (
        Reply(status=1, errors=text, of_a_command=True)
        if failed
        else Reply(text=text, of_a_command=True)
    )
