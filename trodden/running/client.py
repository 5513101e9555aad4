"""The executor's client: validates and submits jobs. A failed call becomes a blocked case."""

import hashlib
import mimetypes
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import grpc

from trodden.errors import InputError, Unreachable, file_errors
from trodden.running.commands import Commands
from trodden.running.connection import Connection, watch_run
from trodden.suites.loading import Entry, Suite
from trodden_core.cases.flow import walk
from trodden_core.datamodel.outcomes import cut_short
from trodden_core.datamodel.placement import offered_as, platform_of, shares_the_browser
from trodden_core.rpc import telemetry
from trodden_core.rpc.blobs import CHUNK_BYTES, MAX_BLOB_BYTES, BlobFolder
from trodden_core.rpc.channels import explain
from trodden_core.v1.blob_pb2 import Blob, BlobChunk
from trodden_core.v1.executor_pb2 import (
    CancelRunRequest,
    Job,
    PutFileRequest,
    RunEvent,
    SubmitRunRequest,
    ValidateRequest,
)
from trodden_core.v1.pool_pb2 import ListPoolRequest, PoolDevice
from trodden_core.v1.result_pb2 import CaseResult

if TYPE_CHECKING:
    from trodden.hosting.stack import Stack


INTERRUPTED = "The run was interrupted"
_CALL_SECONDS = 60
_PUT_FILE_SECONDS = 600
_CANCEL_SECONDS = 5
_VALIDATE_RECONNECT_SECONDS = 5
_BATCH_BYTES = 64 * 1024
_BAD_JOB = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.RESOURCE_EXHAUSTED)


class Stopped(KeyboardInterrupt):
    """Ctrl-C during a case."""

    def __init__(self, result: CaseResult) -> None:
        self.result = result


class Client:
    """Several threads may run jobs through one."""

    def __init__(self, stack: "Stack") -> None:
        self.stack = stack
        self._executor = stack.executor
        self._connection = Connection(stack.server)
        self._described: dict[Path, Blob] = {}
        self._sending = threading.Lock()

    def validate(self, suite: Suite, seed: int, mode: str) -> None:
        """Adds to the suite's problems. Jobs go in batches, as a call costs more than a job."""
        entries: list[Entry] = []
        request, size = ValidateRequest(), 0
        for entry in suite.entries:
            with suite.problems.caught():
                self._describe_files(entry, job := entry.job(seed, mode))
                if (size := size + job.ByteSize()) > _BATCH_BYTES and entries:
                    suite.problems.add(self._validate(entries, request))
                    entries, request, size = [], ValidateRequest(), job.ByteSize()
                entries.append(entry)
                request.jobs.append(job)
        if entries:
            suite.problems.add(self._validate(entries, request))

    def _validate(self, entries: Sequence[Entry], request: ValidateRequest) -> list[InputError]:
        try:
            reply = self._connection.retry(
                lambda: self._executor.Validate(request, timeout=_CALL_SECONDS),
                _VALIDATE_RECONNECT_SECONDS,
            )
        except grpc.RpcError as error:
            if error.code() in _BAD_JOB:
                return [InputError(explain(error), entries[0].file.path)]
            raise Unreachable(self._connection.explain(error)) from None
        return [error for p in reply.problems for error in entries[p.job].errors([p])]

    def pool(self) -> Sequence[PoolDevice]:
        try:
            return self._connection.retry(
                lambda: self._executor.ListPool(ListPoolRequest(), timeout=_CALL_SECONDS)
            ).devices
        except grpc.RpcError as error:
            raise Unreachable(self._connection.explain(error)) from None

    def run(
        self, entry: Entry, job: Job, blobs: BlobFolder, watch: Callable[[RunEvent], None]
    ) -> CaseResult:
        """Raises Stopped on Ctrl-C, or once `stop` has been called."""
        events: list[RunEvent] = []
        request, run = SubmitRunRequest(job=job), ""
        commands = Commands(self._executor, self._connection, entry.folder)
        commands.allow(walk(job.case), job.variables)
        request.job.caller_key = commands.key

        def on_event(event: RunEvent) -> None:
            if event.HasField("command"):
                commands.answer(event.command)
                return
            events.append(event)
            watch(event)

        with telemetry.span("client", "case"), closing(commands):
            try:
                self._connection.raise_if_interrupted()
                try:
                    self._describe_files(entry, request.job)
                    self._place(entry, request.job)
                    request.key = uuid.uuid4().hex
                    run = self._submit(entry, request)
                    return watch_run(self._executor, self._connection, run, blobs, on_event)
                except grpc.RpcError as error:
                    later = f"; `trodden runs show {run}` tells how it ends" if run else ""
                    why = self._connection.explain(error) + (later if self.stack.server else "")
                    return blocked(entry, why, events)
                except (InputError, Unreachable) as error:
                    return blocked(entry, str(error), events)
                except BaseException:
                    if request.key:
                        self._cancel(request, run)
                    raise
            except KeyboardInterrupt:
                raise Stopped(blocked(entry, INTERRUPTED, events)) from None

    def raise_if_stopped(self) -> None:
        self._connection.raise_if_interrupted()

    def stop(self) -> None:
        """What Ctrl-C does to the main thread's run, for the runs of all other threads."""
        self._connection.interrupt()

    def _place(self, entry: Entry, job: Job) -> None:
        urls, any_one = list(dict.fromkeys(map(offered_as, entry.devices))), f"{entry.platform}://"
        if len(urls) > 1:
            job.device = any_one
        if not self.stack.server:
            # Labels choose among a pool's devices. Here the person has chosen.
            job.case.ClearField("labels")
            job.among[:] = self.stack.offer(urls, job.device)
        elif len(urls) > 1 and any_one not in urls:
            job.among[:] = urls
        place_actors(job, urls, self.stack)

    def _submit(self, entry: Entry, request: SubmitRunRequest) -> str:
        def submit() -> str | None:
            try:
                return self._executor.SubmitRun(request, timeout=_CALL_SECONDS).run.id
            except grpc.RpcError as error:
                if error.code() is not grpc.StatusCode.FAILED_PRECONDITION:
                    raise
                return None

        def send_and_submit() -> str:
            if run := submit():
                return run
            with self._sending:
                if run := submit():  # Another thread may just have sent the same files.
                    return run
                for path in set(entry.files.values()):
                    parts = file_chunks(path, self._described[path])
                    self._executor.PutFile(parts, timeout=_PUT_FILE_SECONDS)
            return self._executor.SubmitRun(request, timeout=_CALL_SECONDS).run.id

        return self._connection.retry(send_and_submit)

    def _cancel(self, request: SubmitRunRequest, run: str) -> None:
        with suppress(grpc.RpcError, KeyboardInterrupt):
            # If the submission's reply was cut off, its key finds the run.
            run = run or self._executor.SubmitRun(request, timeout=_CANCEL_SECONDS).run.id
            cancel = CancelRunRequest(run_id=run)
            self._executor.CancelRun(cancel, timeout=_CANCEL_SECONDS, wait_for_ready=True)

    def _describe_files(self, entry: Entry, job: Job) -> None:
        for name, path in entry.files.items():
            if path not in self._described:
                self._described[path] = describe_file(path)
            job.files[name].CopyFrom(self._described[path])


def place_actors(job: Job, first: Sequence[str], stack: "Stack") -> None:
    """Says which devices the other actors may have. The first one has one of these URLs."""
    leased = [each for each in job.actors[1:] if not shares_the_browser(job.device, each.device)]
    named = {offered_as(each.device) for each in leased if not each.among}
    phones = Counter(map(platform_of, [job.device, *(each.device for each in leased)]))
    for actor in leased:
        platform = platform_of(actor.device)
        urls = [url for url in map(offered_as, actor.among) if url not in named]
        urls = urls or [offered_as(actor.device)]
        if stack.server:
            actor.among[:] = [] if f"{platform}://" in urls else urls
            continue
        known = {url for url in (*first, *named, *urls) if platform_of(url) == platform}
        needed = phones[platform] if platform != "web" else 0
        if needed > 1 and (len(known) < needed or f"{platform}://" in known):
            cause = f"The case has {needed} actors on {platform}; name a phone for each"
            raise InputError(f'{cause}, with --device or with the actor\'s "device"')
        actor.among[:] = stack.offer(urls, actor.device)


def blocked(entry: Entry, error: str, events: Sequence[RunEvent] = ()) -> CaseResult:
    from trodden_core.cases.outline import outline_of
    from trodden_core.cases.values import Values

    return cut_short(outline_of(entry.file.case, entry.platform, Values([])), error, events)


def describe_file(path: Path) -> Blob:
    with file_errors("cannot be read", path):
        if (size := path.stat().st_size) > MAX_BLOB_BYTES:
            raise InputError(f"larger than the limit of {MAX_BLOB_BYTES >> 30} GB", path)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    media_type = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return Blob(sha256=digest, media_type=media_type, size=size)


def file_chunks(path: Path, blob: Blob) -> Iterator[PutFileRequest]:
    with path.open("rb") as file:
        for _ in range(0, blob.size or 1, CHUNK_BYTES):
            yield PutFileRequest(chunk=BlobChunk(blob=blob, data=file.read(CHUNK_BYTES)))
