"""The executor's gRPC servicer, for ExecutorService and LiveService."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

import grpc

from executor_svc.compiled_case import compile_case
from executor_svc.errors import Blocked
from executor_svc.live import LiveExecution
from executor_svc.offline import OfflineCalls
from executor_svc.peers import Addresses, Peers
from executor_svc.runs import commands, intake, metrics
from executor_svc.runs.blob_transfer import keep_uploads, read_chunks, require_uploads
from executor_svc.runs.device_registry import DeviceRegistry
from executor_svc.runs.dispatcher import Dispatcher
from executor_svc.runs.event_feed import EventFeed
from executor_svc.runs.execution import Execution, Resources
from executor_svc.runs.history import History
from executor_svc.runs.loans import Loan, borrowed
from executor_svc.runs.maintenance import Maintenance
from executor_svc.runs.setup import Setup
from executor_svc.steps.cached_plans import CachedPlans
from executor_svc.store import models
from executor_svc.store.access import Records, Store
from executor_svc.store.artifacts import evidence_of
from executor_svc.store.bucket import artifacts_at
from trodden_core.datamodel.outcomes import blobs_in
from trodden_core.rpc.blobs import BlobError
from trodden_core.rpc.channels import connect
from trodden_core.rpc.interceptor import ErrorCodes, ServiceError
from trodden_core.v1 import executor_pb2 as pb
from trodden_core.v1 import executor_pb2_grpc, live_pb2_grpc, pool_pb2, run_pb2
from trodden_core.v1.blob_pb2 import BlobChunk
from trodden_core.v1.live_pb2 import DriveRequest, DriveResponse
from trodden_core.v1.perception_pb2_grpc import PerceptionServiceStub
from trodden_core.v1.planner_pb2_grpc import PlannerServiceStub
from trodden_core.v1.result_pb2 import CaseResult

if TYPE_CHECKING:
    from executor_svc.store.plans import PlanCache

_log = logging.getLogger(__name__)
_PAGE, _MAX_PAGE = 50, 1000
_STORES_COME_UP_SECONDS = 60
_CODES: ErrorCodes = {
    intake.Malformed: grpc.StatusCode.INVALID_ARGUMENT,
    BlobError: grpc.StatusCode.INVALID_ARGUMENT,
    Blocked: grpc.StatusCode.UNAVAILABLE,
    models.StoreError: grpc.StatusCode.UNAVAILABLE,
    models.NoSuchRun: grpc.StatusCode.NOT_FOUND,
    models.KeyTaken: grpc.StatusCode.ALREADY_EXISTS,
    models.FileMissing: grpc.StatusCode.FAILED_PRECONDITION,
    models.QueueFull: grpc.StatusCode.RESOURCE_EXHAUSTED,
}


class ExecutorService(
    OfflineCalls, executor_pb2_grpc.ExecutorServiceServicer, live_pb2_grpc.LiveServiceServicer
):
    name = "executor"
    error_codes = _CODES

    def __init__(self, addresses: Addresses, setup: Setup) -> None:
        self._channels = connect(addresses.perception), connect(addresses.planner)
        super().__init__(
            PerceptionServiceStub(self._channels[0]), PlannerServiceStub(self._channels[1])
        )
        self._setup = setup
        self._store = store = Store(setup.database, setup.keys)
        self._artifacts = artifacts_at(setup.evidence)
        self._history = History(setup.home, self._artifacts) if setup.home else None
        peers = Peers(self._perception, self._planner, self._artifacts)
        self._resources = resources = Resources(
            setup,
            store,
            self._artifacts,
            peers,
            lambda: CachedPlans(lambda: self._plans),
            lambda to: partial(borrowed, name=to.lease.info.name, lease=partial(self._lend, to)),
        )
        self._feed = EventFeed(store, setup.poll_seconds / 2)
        self._dispatcher = dispatcher = Dispatcher(resources, self._feed.wake)
        asked = [] if setup.home else addresses.agents
        self._registry = DeviceRegistry(
            store, setup.heartbeat_seconds, asked, dispatcher.claiming.wake
        )
        self._tasks = [self._feed.polling, *dispatcher.tasks, *self._registry.tasks]
        self._tasks += Maintenance(resources).tasks
        store.listeners += [metrics.note, self._pass_on]

    def register(self, server: grpc.aio.Server) -> None:
        executor_pb2_grpc.add_ExecutorServiceServicer_to_server(self, server)
        live_pb2_grpc.add_LiveServiceServicer_to_server(self, server)

    async def start(self, address: str) -> None:
        # An embedded one opens its store at the first run, while the browser starts.
        if not self._setup.home:
            await self._reach_stores()
            metrics.start_at_zero()
            for task in self._tasks:
                task.wake()
        for task in self._tasks:
            task.start()

    async def drain(self, grace: float) -> None:
        await self._dispatcher.drain(grace)
        self._feed.close()

    async def close(self) -> None:
        await asyncio.gather(*(task.stop() for task in self._tasks))
        await self._store.close()
        if self._history:
            await self._history.close()
        for channel in self._channels:
            await channel.close()

    async def Drive(
        self, request_iterator: AsyncIterator[DriveRequest], context: object
    ) -> AsyncIterator[DriveResponse]:
        job = (await anext(request_iterator, DriveRequest())).open
        new = intake.submission(pb.SubmitRunRequest(job=job))
        run, new.info.live = new.info.id, True
        ended = running = False
        try:
            await self._submit(new)
            async with aclosing(self._feed.follow(run, 0)) as events:
                async for _, event in events:
                    if ended := event.HasField("result"):
                        yield DriveResponse(result=event.result)
                    # Whichever replica gave the run its device, this one carries it out.
                    elif event.run.state == run_pb2.RUN_STATE_RUNNING and (
                        lease := await self._store.read(lambda r: r.leases.of(run))
                    ):
                        wake = self._dispatcher.writing.wake
                        execution = LiveExecution(lease, self._resources, wake, request_iterator)
                        self._dispatcher.start(execution)
                        running = True
                        while reply := await execution.replies.get():
                            yield reply
                        running = False
        finally:
            if not ended:
                await self._abandon(run, running)

    async def PutFile(
        self, request_iterator: AsyncIterator[pb.PutFileRequest], context: object
    ) -> pb.PutFileResponse:
        chunks = (part.chunk async for part in request_iterator)
        digests = await keep_uploads(self._artifacts, chunks)
        await self._store.write(lambda r: r.runs.add_files(digests))
        return pb.PutFileResponse()

    async def SubmitRun(
        self, request: pb.SubmitRunRequest, context: object
    ) -> pb.SubmitRunResponse:
        new = intake.submission(request)
        # The planner may be back by the time that the run starts.
        with suppress(Blocked):
            if problems := (await compile_case(request.job, self._planner)).problems:
                raise intake.Malformed(problems[0].message)
        return pb.SubmitRunResponse(run=await self._submit(new))

    async def WatchRun(
        self, request: pb.WatchRunRequest, context: object
    ) -> AsyncIterator[pb.WatchRunResponse]:
        run = _run_id(request.run_id)
        async with aclosing(self._feed.follow(run, request.after)) as events:
            async for sequence, event in events:
                if request.artifacts and event.HasField("result"):
                    async for chunk in self._evidence(run, event.result):
                        yield pb.WatchRunResponse(event=pb.RunEvent(chunk=chunk))
                yield pb.WatchRunResponse(sequence=sequence, event=event)

    async def GetCommand(
        self, request: pb.GetCommandRequest, context: object
    ) -> pb.GetCommandResponse:
        return pb.GetCommandResponse.FromString((await self._awaited(request))[1])

    async def AnswerCommand(
        self, request: pb.AnswerCommandRequest, context: object
    ) -> pb.AnswerCommandResponse:
        mailbox, _ = await self._awaited(request)
        await mailbox.put(commands.ANSWER, request.reply.SerializeToString())
        return pb.AnswerCommandResponse()

    async def CancelRun(
        self, request: pb.CancelRunRequest, context: object
    ) -> pb.CancelRunResponse:
        run = _run_id(request.run_id)
        info = await self._store.write(lambda r: r.runs.cancel(run))
        self._dispatcher.cancel(run)
        return pb.CancelRunResponse(run=info)

    async def GetRun(self, request: pb.GetRunRequest, context: object) -> pb.GetRunResponse:
        run = _run_id(request.run_id)
        info, result = await self._store.read(lambda r: r.runs.get(run))
        return pb.GetRunResponse(run=info, result=result)

    async def ListRuns(self, request: pb.ListRunsRequest, context: object) -> pb.ListRunsResponse:
        size, token = min(request.page_size, _MAX_PAGE) or _PAGE, request.page_token
        if size < 0 or (token and not (token.isdecimal() and len(token) < 10)):
            raise intake.Malformed("a page has a positive size, and the token of the last one")
        before = int(token) if token else None
        page = await self._store.read(
            lambda r: r.runs.page(request.states, request.statuses, before, size + 1)
        )
        following = str(page[size - 1][0]) if len(page) > size else ""
        return pb.ListRunsResponse(runs=[run for _, run in page[:size]], next_page_token=following)

    async def FetchArtifact(
        self, request: pb.FetchArtifactRequest, context: object
    ) -> AsyncIterator[pb.FetchArtifactResponse]:
        result = (await self.GetRun(pb.GetRunRequest(run_id=request.run_id), context)).result
        blob = next((blob for blob in blobs_in(result) if blob.sha256 == request.sha256), None)
        group = evidence_of(request.run_id)
        if not blob or (chunks := await read_chunks(self._artifacts, group, blob)) is None:
            raise ServiceError(grpc.StatusCode.NOT_FOUND, "the run has no such artifact")
        async for chunk in chunks:
            yield pb.FetchArtifactResponse(chunk=chunk)

    async def Heartbeat(
        self, request: pool_pb2.HeartbeatRequest, context: object
    ) -> pool_pb2.HeartbeatResponse:
        return await self._registry.heartbeat(request)

    async def ListPool(
        self, request: pool_pb2.ListPoolRequest, context: object
    ) -> pool_pb2.ListPoolResponse:
        devices = await self._store.read(lambda r: r.pool.listing())
        return pool_pb2.ListPoolResponse(devices=devices)

    async def _awaited(
        self, request: pb.GetCommandRequest | pb.AnswerCommandRequest
    ) -> tuple[commands.Mailbox, bytes]:
        run = _run_id(request.run_id)
        mailbox = commands.Mailbox(self._artifacts, self._setup.keys, run, request.ticket)
        if (question := await mailbox.get(commands.QUESTION)) is None:
            raise ServiceError(grpc.StatusCode.NOT_FOUND, "the run waits for no such command")
        return mailbox, question

    async def _submit(self, new: models.Submission) -> run_pb2.RunInfo:
        await require_uploads(self._artifacts, new.files)
        with metrics.REFUSALS.count_exceptions(models.QueueFull):
            return await self._store.write(lambda r: r.runs.submit(new, self._setup.queue_limit))

    async def _lend(self, to: Execution, job: pb.Job) -> Loan:
        """Whichever replica gives the job its device, this one holds it."""
        new = intake.submission(pb.SubmitRunRequest(job=job))
        run, new.info.live, why = new.info.id, True, ""
        try:
            await self._submit(new)
            async with aclosing(self._feed.follow(run, 0)) as events:
                async for _, event in events:
                    why = event.result.error
                    if event.run.state == run_pb2.RUN_STATE_RUNNING and (
                        lease := await self._store.read(lambda r: r.leases.of(run))
                    ):
                        loan = Loan(lease, self._resources, self._dispatcher.writing.wake, to)
                        break
                else:
                    raise Blocked(f"{job.case.name} got no device: {why}")
        except models.QueueFull:
            raise Blocked(f"{job.case.name} got no device: the queue is full") from None
        except BaseException:
            await self._abandon(run, running=False)
            raise
        self._dispatcher.start(loan)
        return loan

    async def _abandon(self, run: str, running: bool) -> None:
        """Cancel a live run whose caller has gone. If it has a lease and no execution, end that."""

        def cancel(records: Records) -> None:
            records.runs.cancel(run)
            if not running and (lease := records.leases.of(run)):
                records.leases.end(lease, {}, models.CANCELLED)

        self._dispatcher.cancel(run)
        with suppress(models.StoreError, models.NoSuchRun):
            await self._store.write(cancel)

    @cached_property
    def _plans(self) -> "PlanCache":
        from executor_svc.store.plans import PlanCache

        return PlanCache((self._history.store if self._history else self._store).database())

    def _pass_on(self, change: models.Change) -> None:
        self._feed.wake(change.info.id)
        if change.info.state == run_pb2.RUN_STATE_QUEUED:
            self._dispatcher.claiming.wake()
        if self._history and not change.info.live:
            self._history.note(change)

    async def _reach_stores(self) -> None:
        """Servers may be starting beside this process; a file that cannot be used stays so."""
        remote = any("://" in str(at) for at in (self._setup.database, self._setup.evidence))
        deadline, said = time.monotonic() + (_STORES_COME_UP_SECONDS if remote else 0), ""
        while True:
            try:
                await self._store.read(lambda r: None)
                return await asyncio.to_thread(self._artifacts.prepare)
            except models.StoreError as error:
                if time.monotonic() > deadline:
                    raise
                if said != str(error):
                    _log.warning("%s; trying again", said := str(error))
                await asyncio.sleep(1)

    async def _evidence(self, run: str, result: CaseResult) -> AsyncIterator[BlobChunk]:
        """The verdict must reach the caller even if its pictures cannot."""
        for blob in {blob.sha256: blob for blob in blobs_in(result)}.values():
            try:
                if chunks := await read_chunks(self._artifacts, evidence_of(run), blob):
                    async for chunk in chunks:
                        yield chunk
            except (models.StoreError, BlobError) as error:
                _log.warning("the evidence of run %s was not sent: %s", run, error)
                return


def _run_id(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{16}", text):
        raise models.NoSuchRun(text)
    return text
