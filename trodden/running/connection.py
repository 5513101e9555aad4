"""Retries calls to an executor, and resumes a run's event stream after a lost connection."""

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import grpc

from trodden.errors import Unreachable
from trodden_core.datamodel.outcomes import blobs_in
from trodden_core.rpc.blobs import BlobError, BlobFolder
from trodden_core.rpc.channels import CUT_OFF, explain
from trodden_core.v1.executor_pb2 import GetRunRequest, RunEvent, WatchRunRequest
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
from trodden_core.v1.result_pb2 import CaseResult

Reply = TypeVar("Reply")

RECONNECT_SECONDS = 120
_CALL_SECONDS = 30


class Connection:
    """Retries calls to an executor. Only one that has answered before gets time to come back."""

    def __init__(self, server: str | None) -> None:
        self._server = server
        self._down_since: float | None = -math.inf
        self._interrupted = threading.Event()
        self._streams: set[Any] = set()

    def retry(self, call: Callable[[], Reply], seconds: float = RECONNECT_SECONDS) -> Reply:
        """Repeats a call for up to `seconds` of an outage. It must be safe to repeat."""
        pause = 0.05
        while True:
            try:
                reply = call()
            except grpc.RpcError as error:
                self.raise_if_interrupted()
                if not (self._server and _is_transient(error)):
                    raise
                # All the calls share one wait, or each case of a suite would wait anew.
                since = self._down_since = self._down_since or time.monotonic()
                if time.monotonic() - since >= seconds:
                    raise
                self._interrupted.wait(pause)
                self.raise_if_interrupted()
                pause = min(2 * pause, 2)
            else:
                self.mark_reachable()
                return reply

    def mark_reachable(self) -> None:
        self._down_since = None

    def interrupt(self) -> None:
        self._interrupted.set()
        for stream in list(self._streams):
            stream.cancel()

    def raise_if_interrupted(self) -> None:
        if self._interrupted.is_set():
            raise KeyboardInterrupt

    @contextmanager
    def cancellable(self, stream: Any) -> Iterator[None]:
        self._streams.add(stream)
        try:
            self.raise_if_interrupted()
            yield
        finally:
            self._streams.discard(stream)
            stream.cancel()

    def explain(self, error: grpc.RpcError) -> str:
        if error.code() != grpc.StatusCode.UNAVAILABLE:
            return f"The executor answered {error.code().name}: {explain(error)}"
        if self._server:
            return f"--server {self._server} is not available: {explain(error)}"
        return f"A service is not available: {explain(error)}"


def watch_run(
    executor: ExecutorServiceStub,
    connection: Connection,
    run: str,
    blobs: BlobFolder | None,
    on_event: Callable[[RunEvent], None],
) -> CaseResult:
    """Passes each event on once. The result's pictures and video go into `blobs`."""
    request = WatchRunRequest(run_id=run, artifacts=blobs is not None)
    failures: list[str] = []
    tries = itertools.count()

    def watch() -> CaseResult:
        if next(tries):
            # A run can be silent for long, so only this shows that the executor is back.
            executor.GetRun(GetRunRequest(run_id=run), timeout=_CALL_SECONDS)
            connection.mark_reachable()
        stream, arriving = executor.WatchRun(request), blobs and blobs.for_one_sender()
        try:
            with connection.cancellable(stream):
                for reply in stream:
                    if arriving and reply.event.HasField("chunk"):
                        try:
                            arriving.receive(reply.event.chunk)
                        except (OSError, BlobError) as error:
                            failures.append(str(error))
                        continue
                    request.after = reply.sequence
                    on_event(reply.event)
                    if reply.event.HasField("result"):
                        return reply.event.result
        finally:
            if arriving:
                arriving.drop_unfinished()
        raise Unreachable("The executor ended the run without a result")

    result = connection.retry(watch)
    if blobs and not all(map(blobs.has, blobs_in(result))) and not _warns_of_lost_evidence(result):
        cause = failures[0] if failures else "the executor's evidence store does not have it"
        result.warnings.append(f"A picture or video could not be kept: {cause}")
    return result


def _warns_of_lost_evidence(result: CaseResult) -> bool:
    return any(warning.startswith("A picture or video") for warning in result.warnings)


def _is_transient(error: grpc.RpcError) -> bool:
    """A proxy that loses its upstream resets the stream, which gRPC calls an internal error."""
    cut = any(sign in (error.details() or "") for sign in ("RST_STREAM", "Stream removed"))
    return error.code() in CUT_OFF or cut
