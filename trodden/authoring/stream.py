"""The client's end of LiveService.Drive: one stream, on which an executor keeps an app open."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

import grpc

from trodden.errors import Unreachable
from trodden.hosting.stack import Stack
from trodden.running.client import describe_file, file_chunks, place_actors
from trodden.running.commands import Commands
from trodden.running.connection import Connection
from trodden_core.cases.flow import descend
from trodden_core.datamodel.outcomes import cut_short
from trodden_core.datamodel.placement import offered_as
from trodden_core.rpc import blobs
from trodden_core.rpc.channels import explain
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.live_pb2 import AppState, DriveRequest
from trodden_core.v1.result_pb2 import CaseResult


@contextmanager
def unreachable_on_error() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise Unreachable(explain(error)) from None


class DriveStream:
    """Raises `Unreachable` once the session has ended, which `result` then tells of."""

    def __init__(self, stack: Stack, evidence: blobs.BlobFolder, folder: Path) -> None:
        """`folder` is where a command runs that no file holds."""
        self._own_commands = Commands(stack.executor, Connection(None), folder)
        self.result: CaseResult | None = None
        self._stack, self._evidence = stack, evidence.for_one_sender()
        self._commands: SimpleQueue[DriveRequest | None] = SimpleQueue()
        self._name = ""
        self._steps: list[RunEvent] = []

    def open(self, job: Job, files: dict[str, Path]) -> AppState:
        """Waits for a free device, as a run does."""
        self._name, job.caller_key = job.case.name, self._own_commands.key
        self._own_commands.allow([], job.variables)
        for name, path in files.items():
            job.files[name].CopyFrom(self.upload(path))
        if not self._stack.server:
            job.case.ClearField("labels")
            with unreachable_on_error():
                job.among[:] = self._stack.offer([offered_as(job.device)], job.device)
        with unreachable_on_error():
            place_actors(job, [offered_as(job.device)], self._stack)
        self._replies = self._stack.live.Drive(iter(self._commands.get, None))
        return self.send(DriveRequest(open=job))

    def send(self, command: DriveRequest) -> AppState:
        self._own_commands.allow(descend([command.perform.step]), command.perform.variables)
        if (state := self._exchange(command)) is None:
            raise Unreachable(self.result.error if self.result else "")
        if state.blocked:
            raise Unreachable(state.blocked)
        self._steps += [RunEvent(step=step) for step in state.steps]
        return state

    def close(self) -> CaseResult:
        self._exchange(DriveRequest(close=DriveRequest.Close()))
        assert self.result is not None
        return self.result

    def upload(self, path: Path) -> Blob:
        blob = describe_file(path)
        with unreachable_on_error():
            self._stack.executor.PutFile(file_chunks(path, blob))
        return blob

    def _exchange(self, command: DriveRequest) -> AppState | None:
        """None if the session has ended."""
        if self.result is not None:
            return None
        self._commands.put(command)
        try:
            for part in self._replies:
                if part.HasField("state"):
                    return part.state
                if part.HasField("chunk"):
                    self._evidence.receive(part.chunk)
                elif part.HasField("command"):
                    self._own_commands.answer(part.command)
                else:
                    self.result = part.result
            self._hang_up("The executor ended the session without a result")
        except grpc.RpcError as error:
            self._hang_up(explain(error))
        except BaseException:
            # The reply that is still to come would be taken for the next command's.
            self._hang_up("The session was interrupted")
            raise
        return None

    def _hang_up(self, why: str) -> None:
        self.result = self.result or cut_short(CaseResult(name=self._name), why, self._steps)
        self._replies.cancel()
        self._own_commands.close()
        self._commands.put(None)
        self._evidence.drop_unfinished()
