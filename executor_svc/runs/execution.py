"""Executes one leased run, and writes its events and result to the store."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from executor_svc.case_run import CaseRun
from executor_svc.compiled_case import compile_case
from executor_svc.errors import Blocked
from executor_svc.peers import Peers, call
from executor_svc.runs.blob_transfer import read_chunks
from executor_svc.runs.commands import Caller
from executor_svc.runs.leased_device import LeasedDevice
from executor_svc.runs.setup import Setup
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.store.access import Records, Store
from executor_svc.store.artifacts import UPLOADS, Artifacts, evidence_of
from executor_svc.store.encryption import JobCipher, WrongKey
from executor_svc.store.models import CANCELLED, Abort, FailedPart, Lease, StoreError
from trodden_core.cases import baselines
from trodden_core.datamodel.placement import BROWSER
from trodden_core.rpc import blobs, telemetry
from trodden_core.rpc.security import SettingError
from trodden_core.secrecy.passwords import may_type
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text.urls import credentials_in
from trodden_core.v1 import device_pb2, result_pb2
from trodden_core.v1.blob_pb2 import BlobChunk
from trodden_core.v1.executor_pb2 import Job, RunEvent
from trodden_core.v1.result_pb2 import CaseResult

if TYPE_CHECKING:
    from executor_svc.peers import Borrow

_log = logging.getLogger(__name__)
_TRANSFER_SECONDS = 600
_RETRY_SECONDS = 0.5


@dataclass(frozen=True)
class Resources:
    """What every run of an executor uses."""

    setup: Setup
    store: Store
    artifacts: Artifacts
    peers: Peers
    cached_plans: Callable[[], CachedPlans]
    lender: Callable[["Execution"], "Borrow"]


class Execution:
    def __init__(self, lease: Lease, resources: Resources, on_event: Callable[[], None]) -> None:
        self.lease = lease
        self.unwritten: dict[int, bytes] = {}
        """Events by sequence, until the store has them."""
        self._resources, self._on_event = resources, on_event
        self._events: list[RunEvent] = []
        self._held: list[RunEvent] = []
        """Those of a step that types, until it is known whether that was a password."""
        self._has_failed = False
        self._redactor = Redactor()
        self._arriving: dict[str, bytearray] = {}
        self._uploads: dict[str, asyncio.Task[str]] = {}
        self._device: LeasedDevice | None = None
        self._result: CaseResult | None = None
        self._stopped: Abort | str | None = None
        self._work: asyncio.Task[None] | None = None

    def stop(self, why: Abort | None) -> None:
        """With no `abort`, the run has been cancelled."""
        if self._stopped is None:
            self._stopped = why or CANCELLED
            if why and self._device:
                self._device.abort = why
            if self._work:
                self._work.cancel()

    def renewed(self, asked_at: float) -> None:
        if self._device:
            self._device.valid_until = asked_at + self._resources.setup.lease_seconds

    def written(self, events: Mapping[int, bytes]) -> None:
        for sequence, data in events.items():
            if self.unwritten.get(sequence) is data:
                del self.unwritten[sequence]

    async def run(self) -> None:
        """Carry it out, and record how it ends."""
        info = self.lease.info
        with telemetry.span("executor", "run", parent=self.lease.traceparent) as span:
            span.set_attribute("trodden.run_id", info.id)
            fields = {"run_id": info.id, "agent": info.agent, "device": info.device}
            _log.info("run started", extra={"fields": fields})
            self._work = work = asyncio.create_task(self._carry_out())
            if self._stopped:
                work.cancel()
            await asyncio.wait([work])
            await self._record(self._outcome(work))
        # The case's parts refer to each other and to this, so only a full collection frees them.
        self._events, self._result, self._work, self._device = [], None, None, None

    async def _record(self, outcome: CaseResult | Abort | str) -> None:
        lost = [why for why in await asyncio.gather(*self._uploads.values()) if why]
        if self._device:
            await self._device.close()
        self._release()
        events = dict(self.unwritten)
        if lost and isinstance(outcome, CaseResult):
            outcome.warnings.append(f"A picture or video could not be kept: {lost[0]}")
        store = self._resources.store
        await _retry(lambda: store.write(lambda r: r.leases.end(self.lease, events, outcome)))

    def _outcome(self, work: asyncio.Task[None]) -> CaseResult | Abort | str:
        result, abort = self._result, self._device.abort if self._device else None
        if result and (result.status != result_pb2.STATUS_BLOCKED or not abort):
            return result
        if work.cancelled():
            return self._stopped or Abort(FailedPart.EXECUTOR, "its executor broke off")
        error = work.exception()
        if abort:
            return abort
        if isinstance(error, Blocked | WrongKey | SettingError | StoreError):
            return self._redactor.text(str(error))
        _log.error("a run raised an exception", exc_info=error)
        return f"The executor failed with {type(error).__name__}; see its log"

    async def _carry_out(self) -> None:
        resources, lease = self._resources, self.lease
        job = Job.FromString(JobCipher(resources.setup.keys).open(lease.sealed, lease.info.id))
        for app in (job.app, *(actor.app for actor in job.actors)):
            self._redactor.add(credentials_in(app.id))
        if lease.info.device != BROWSER:
            job.device = lease.info.device
        self._device = device = LeasedDevice(lease, self._ask_permission, self._conceal)
        await self._pass_on_files(job, device)
        peers = resources.peers.with_device(device)
        peers.borrow = resources.lender(self)
        if job.caller_key:
            stores = resources.artifacts, resources.setup.keys
            peers.caller = Caller(
                lease.info.id, job.caller_key, *stores, device.confirm_lease, self._call_for_command
            )
        await self._run_case(job, peers, resources.cached_plans())

    def _call_for_command(self, event: RunEvent) -> None:
        """It cannot be held back with its step, which waits for the answer."""
        self._events.append(event)
        self._write(len(self._events) - 1)

    async def _run_case(self, job: Job, peers: Peers, cached_plans: CachedPlans) -> None:
        compiled = await compile_case(job, peers.planner, cached_plans)
        if compiled.problems:
            raise Blocked(compiled.problems[0].message)
        await CaseRun(job, compiled, peers, cached_plans, self._take).run()

    async def _pass_on_files(self, job: Job, device: LeasedDevice) -> None:
        for name, blob in job.files.items():
            if name.startswith(baselines.PREFIX):
                continue
            if (chunks := await read_chunks(self._resources.artifacts, UPLOADS, blob)) is None:
                raise Blocked(f'The file "{name}" is missing; all replicas need one evidence store')
            parts = (device_pb2.PutBlobRequest(chunk=chunk) async for chunk in chunks)
            await call(device.PutBlob, parts, _TRANSFER_SECONDS)

    async def _ask_permission(self) -> bool:
        """Stores that the run may act from now on, so that recovery will not repeat it."""
        seconds = self._resources.setup.lease_seconds
        events = dict(self.unwritten) if self._has_failed else {}

        def allow(records: Records) -> bool:
            if events:
                records.leases.record([(self.lease, events)])
            return records.leases.allow_actions(self.lease, seconds)

        async def ask() -> bool:
            asked_at = time.monotonic()
            allowed = await self._resources.store.write(allow)
            self.renewed(asked_at)
            return allowed

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await _retry(ask)
        return False

    def _take(self, event: RunEvent) -> None:
        if event.HasField("chunk"):
            self._keep(event.chunk)
        elif event.HasField("login"):
            self._send_event(event)  # Other workers are waiting for it.
        elif event.HasField("result"):
            self._redactor.message(event)
            self._result = event.result
        elif self._held or (event.HasField("step_started") and may_type(event.step_started.intent)):
            self._held.append(event)
            if event.HasField("step"):
                self._held[0].step_started.intent = event.step.intent
                self._release()
        else:
            self._send_event(event)

    def _release(self) -> None:
        held, self._held = self._held, []
        for event in held:
            self._send_event(event)

    def _send_event(self, event: RunEvent) -> None:
        if event.step.status == result_pb2.STATUS_FAILED and self._device:
            self._has_failed, self._device.may_act = True, False
        self._redactor.message(event)
        self._events.append(event)
        self._write(len(self._events) - 1)

    def _write(self, index: int) -> None:
        self.unwritten[self.lease.sequence + index + 1] = self._events[index].SerializeToString()
        self._on_event()

    def _conceal(self, secrets: Mapping[str, str]) -> None:
        """Redacts events that were sent before their text went into a password field."""
        if secrets:
            self._redactor.add(secrets)
            for index, event in enumerate(self._events):
                if self._redactor.message(event):
                    self._write(index)

    def _keep(self, chunk: BlobChunk) -> None:
        digest = chunk.blob.sha256
        if digest not in self._uploads:
            data = self._arriving.setdefault(digest, bytearray())
            data += chunk.data
            if len(data) >= chunk.blob.size:
                upload = asyncio.to_thread(self._upload, digest, self._arriving.pop(digest))
                self._uploads[digest] = asyncio.create_task(upload)

    def _upload(self, digest: str, data: bytes | bytearray) -> str:
        """Returns what went wrong."""
        if blobs.describe(bytes(data), "").sha256 != digest:
            return "it arrived damaged"
        try:
            self._resources.artifacts.put(evidence_of(self.lease.info.id), digest, io.BytesIO(data))
        except StoreError as error:
            return str(error)
        return ""


async def _retry(attempt: Callable[[], Awaitable[bool | None]]) -> bool:
    while True:
        try:
            return bool(await attempt())
        except StoreError:
            await asyncio.sleep(_RETRY_SECONDS)
