"""Talks to the executor. Whatever goes wrong on the way becomes a blocked case."""

import hashlib
import mimetypes
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import grpc

from trodden.errors import InputError
from trodden.suite import Entry, without_passwords
from trodden_core.blobs import CHUNK_BYTES, MAX_BLOB_BYTES, BlobError, BlobFolder
from trodden_core.enums import PLATFORMS
from trodden_core.v1 import result_pb2
from trodden_core.v1.blob_pb2 import Blob, BlobChunk
from trodden_core.v1.executor_pb2 import (
    Job,
    PutFileRequest,
    RunRequest,
    RunResponse,
    ValidateRequest,
)
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
from trodden_core.v1.result_pb2 import CaseResult, StepResult, Triage

_VALIDATE_DEADLINE_S = 60
_PUT_FILE_DEADLINE_S = 600


class Unreachable(Exception):
    """The executor gave no answer."""


class Stopped(KeyboardInterrupt):
    """Ctrl-C during a case."""

    def __init__(self, result: CaseResult) -> None:
        self.result = result


class Client:
    def __init__(self, executor: ExecutorServiceStub, server: str | None) -> None:
        self._executor = executor
        self._server = server
        self._described: dict[Path, Blob] = {}
        self._sent: set[Path] = set()

    def validate(self, entry: Entry, job: Job) -> list[InputError]:
        self._name_files(entry, job)
        try:
            reply = self._executor.Validate(ValidateRequest(job=job), timeout=_VALIDATE_DEADLINE_S)
        except grpc.RpcError as error:
            if error.code() in (
                grpc.StatusCode.INVALID_ARGUMENT,
                grpc.StatusCode.RESOURCE_EXHAUSTED,
            ):
                return [InputError(error.details() or "", entry.file.path)]
            raise Unreachable(self._explain(error)) from None
        return list(entry.errors(reply.problems))

    def run(
        self, entry: Entry, job: Job, blobs: BlobFolder, watch: Callable[[RunResponse], None]
    ) -> CaseResult:
        so_far = _SoFar(entry)
        try:
            with closing(self._events(entry, job)) as events:
                for event in events:
                    if event.HasField("chunk"):
                        so_far.keep(event.chunk, blobs)
                    else:
                        so_far.add(event)
                        watch(event)
        except KeyboardInterrupt:
            raise Stopped(so_far.result("The run was interrupted")) from None
        except grpc.RpcError as error:
            return so_far.result(self._explain(error))
        except InputError as error:
            return so_far.result(str(error))
        finally:
            blobs.drop_unfinished()
        return so_far.result("The executor ended the run without a result")

    def _explain(self, error: grpc.RpcError) -> str:
        if error.code() != grpc.StatusCode.UNAVAILABLE:
            return f"The executor answered {error.code().name}: {error.details()}"
        if self._server:
            return f"--server {self._server} is not available; is it running? {error.details()}"
        return f"A service is not available: {error.details()}"

    def _events(self, entry: Entry, job: Job) -> Generator[RunResponse, None, None]:
        self._name_files(entry, job)
        for path in set(entry.files.values()) - self._sent:
            self._executor.PutFile(self._pieces(path), timeout=_PUT_FILE_DEADLINE_S)
            self._sent.add(path)
        call = self._executor.Run(RunRequest(job=job))
        try:
            yield from call
        finally:
            call.cancel()

    def _name_files(self, entry: Entry, job: Job) -> None:
        for name, path in entry.files.items():
            if path not in self._described:
                self._described[path] = _describe(path)
            job.files[name].CopyFrom(self._described[path])

    def _pieces(self, path: Path) -> Iterator[PutFileRequest]:
        blob = self._described[path]
        with path.open("rb") as file:
            for _ in range(0, blob.size or 1, CHUNK_BYTES):
                yield PutFileRequest(chunk=BlobChunk(blob=blob, data=file.read(CHUNK_BYTES)))


class _SoFar:
    """What the stream has told, in case it does not reach its end."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._steps: list[StepResult] = []
        self._final: CaseResult | None = None
        self._warnings: set[str] = set()

    def add(self, event: RunResponse) -> None:
        match event.WhichOneof("event"):
            case "step_started":
                self._steps.append(StepResult(intent=event.step_started.intent))
            case "action" if self._steps:
                self._steps[-1].actions.append(event.action)
            case "check" if self._steps:
                self._steps[-1].checks.append(event.check)
            case "step":
                self._steps = [step for step in self._steps if step.status] + [event.step]
            case "result":
                self._final = event.result

    def keep(self, chunk: BlobChunk, blobs: BlobFolder) -> None:
        try:
            blobs.receive(chunk)
        except (OSError, BlobError) as error:
            self._warnings.add(f"A picture or video could not be kept: {error}")

    def result(self, otherwise: str) -> CaseResult:
        result = self._final or blocked(self._entry, otherwise, self._steps)
        result.warnings.extend(sorted(self._warnings)[:1])
        return result


def blocked(entry: Entry, error: str, steps: Sequence[StepResult] = ()) -> CaseResult:
    result = CaseResult(
        name=entry.file.case.name,
        status=result_pb2.STATUS_BLOCKED,
        error=error,
        steps=steps,
        duration_ms=sum(step.duration_ms for step in steps),
        platform=PLATFORMS.values[entry.platform],
        triage=Triage(blame=result_pb2.BLAME_ENVIRONMENT, reason=error),
    )
    result.usage.model_calls = sum(step.usage.model_calls for step in steps)
    for step in result.steps:
        if not step.status:
            step.status, step.error = result_pb2.STATUS_BLOCKED, error
    for written in entry.file.case.steps[len(steps) :]:
        result.steps.add(
            intent=without_passwords(written.intent),
            line=written.line,
            status=result_pb2.STATUS_SKIPPED,
        )
    return result


def _describe(path: Path) -> Blob:
    try:
        if (size := path.stat().st_size) > MAX_BLOB_BYTES:
            raise InputError(f"larger than the limit of {MAX_BLOB_BYTES >> 30} GB", path)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    media_type = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return Blob(sha256=digest, media_type=media_type, size=size)
