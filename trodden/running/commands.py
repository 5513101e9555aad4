"""Runs a case's commands and Python functions on this computer, whichever executor has the case."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

import grpc

from trodden.running.connection import Connection
from trodden.running.javascript import JavaScript
from trodden_core.beside.filling import Fill
from trodden_core.beside.http import MAX_REPLY_BYTES
from trodden_core.beside.steps import is_javascript, seconds_for
from trodden_core.beside.tickets import ticket_of
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Beside, Reply
from trodden_core.v1.case_pb2 import Step, Variable
from trodden_core.v1.executor_pb2 import AnswerCommandRequest, CommandWanted, GetCommandRequest
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub

_CALLER = Path(__file__).with_name("called_function.py")
_CALL_SECONDS = 60
_KEPT_ERRORS = 20_000


class Commands:
    """Answers one run. An executor can ask only for a command of the steps that it was given."""

    def __init__(self, executor: ExecutorServiceStub, connection: Connection, folder: Path) -> None:
        self.key = os.urandom(32)
        self._executor, self._connection, self._folder = executor, connection, folder
        self._allowed: list[Beside] = []
        self._known: dict[str, str] = {}
        self._begun: set[bytes] = set()
        self._javascript = JavaScript()

    def close(self) -> None:
        self._javascript.close()

    def allow(self, steps: Iterable[Step], variables: Iterable[Variable]) -> None:
        self._allowed += [each.beside for each in steps if each.beside.HasField("command")]
        self._known |= {variable.name: variable.value for variable in variables}

    def answer(self, wanted: CommandWanted) -> None:
        if wanted.nonce in self._begun:
            return
        self._begun.add(wanted.nonce)
        executor, retry = self._executor, self._connection.retry
        ask = GetCommandRequest(run_id=wanted.run_id, ticket=ticket_of(self.key, wanted.nonce))
        try:
            asked = retry(lambda: executor.GetCommand(ask, timeout=_CALL_SECONDS))
            reply = Reply(problem="the executor asked for a command that the case does not have")
            if asked.step in self._allowed:
                values = {each.name: each.value for each in asked.variables} | self._known
                run = self._javascript.run if is_javascript(asked.step) else run_command
                reply = run(
                    asked.step,
                    lambda template: templates.render(template, values),
                    self._folder,
                    self._connection.raise_if_interrupted,
                )
            answer = AnswerCommandRequest(run_id=ask.run_id, ticket=ask.ticket, reply=reply)
            retry(lambda: executor.AnswerCommand(answer, timeout=_CALL_SECONDS))
        except grpc.RpcError as error:
            if error.code() is not grpc.StatusCode.NOT_FOUND:  # Else the run waits no longer.
                raise


def run_command(
    step: Beside, fill: Fill, folder: Path, raise_if_interrupted: Callable[[], None] = lambda: None
) -> Reply:
    """Its output goes to files, so that a server which it leaves running holds nothing up."""
    command, folder = step.command, Path(step.command.folder or folder)
    given = {each.name: fill(each.value) for each in command.given}
    words, environment = [fill(word) for word in command.words], os.environ | given
    with (
        tempfile.TemporaryFile() as call,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        if command.function:
            words, environment = [sys.executable, "-P", str(_CALLER)], dict(os.environ)
            call.write(json.dumps([command.function, given]).encode())
            call.seek(0)
        try:
            process = subprocess.Popen(
                words,
                cwd=folder,
                env=environment,
                stdin=call,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return Reply(problem=f"it cannot be started: {getattr(error, 'strerror', error)}")
        if problem := _wait(process, seconds_for(step), output, raise_if_interrupted):
            return Reply(problem=problem)
        # Python's last line says what went wrong, and the others only where.
        said = _text(errors, _KEPT_ERRORS).strip()
        return Reply(
            status=process.returncode,
            text=_text(output, MAX_REPLY_BYTES),
            errors=said.rpartition("\n")[2] if command.function else said,
            of_a_command=True,
        )


def _wait(
    process: "subprocess.Popen[bytes]",
    seconds: float,
    output: IO[bytes],
    raise_if_interrupted: Callable[[], None],
) -> str:
    """Returns why it was stopped."""
    deadline = time.monotonic() + seconds
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
            raise_if_interrupted()
            if os.fstat(output.fileno()).st_size > MAX_REPLY_BYTES:
                return f"it printed more than the limit of {MAX_REPLY_BYTES >> 20} MB"
            if process.returncode is not None:
                return ""
            if time.monotonic() > deadline:
                return f'it did not end in {seconds:g} s; if it is only slow, give "timeout"'
    finally:
        if process.poll() is None:
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _text(file: IO[bytes], most: int) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - most))
    return file.read().decode(errors="replace")
