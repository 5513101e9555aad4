"""The executor service's gRPC face."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import grpc

from executor_svc.agenda import Agenda, draw_up
from executor_svc.case_run import CaseRun
from executor_svc.errors import Blocked
from executor_svc.memory import Memory
from executor_svc.peers import Addresses, Peers, call
from trodden_core import blobs
from trodden_core.interceptor import ServiceError
from trodden_core.v1 import device_pb2, executor_pb2_grpc
from trodden_core.v1 import executor_pb2 as pb

if TYPE_CHECKING:
    from executor_svc.store.plans import PlanCache

_TRANSFER_SECONDS = 600


class ExecutorService(executor_pb2_grpc.ExecutorServiceServicer):
    name = "executor"

    def __init__(self, addresses: Addresses, store: Path) -> None:
        self._store = store
        self._peers = Peers(addresses)
        self._folder = Path(tempfile.mkdtemp(prefix="trodden-executor-"))
        self._runs: set[asyncio.Task[None]] = set()

    def register(self, server: grpc.aio.Server) -> None:
        executor_pb2_grpc.add_ExecutorServiceServicer_to_server(self, server)

    async def close(self) -> None:
        for run in self._runs:
            run.cancel()
        await asyncio.gather(*self._runs, return_exceptions=True)
        await self._peers.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    async def Validate(self, request: pb.ValidateRequest, context: object) -> pb.ValidateResponse:
        return pb.ValidateResponse(problems=(await self._agenda(request.job)).problems)

    async def PutFile(
        self, request_iterator: AsyncIterator[pb.PutFileRequest], context: object
    ) -> pb.PutFileResponse:
        try:
            await blobs.receive_all(self._folder, (part.chunk async for part in request_iterator))
        except blobs.BlobError as error:
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, str(error)) from None
        return pb.PutFileResponse()

    async def Run(self, request: pb.RunRequest, context: object) -> AsyncIterator[pb.RunResponse]:
        memory = Memory(lambda: self._plans)
        agenda = await self._agenda(request.job, memory)
        if agenda.problems:
            raise ServiceError(grpc.StatusCode.INVALID_ARGUMENT, agenda.problems[0].message)
        await self._pass_on_files(request.job)
        events: asyncio.Queue[pb.RunResponse | None] = asyncio.Queue()
        run = asyncio.create_task(
            CaseRun(request.job, agenda, self._peers, memory, events.put_nowait).run()
        )
        self._runs.add(run)
        run.add_done_callback(self._runs.discard)
        run.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while (event := await events.get()) is not None:
                yield event
            await run
        finally:
            run.cancel()

    @cached_property
    def _plans(self) -> "PlanCache":
        from executor_svc.store.plans import PlanCache

        return PlanCache(self._store)

    async def _agenda(self, job: pb.Job, memory: Memory | None = None) -> Agenda:
        try:
            return await draw_up(job, self._peers, memory)
        except Blocked as blocked:
            raise ServiceError(grpc.StatusCode.UNAVAILABLE, str(blocked)) from None

    async def _pass_on_files(self, job: pb.Job) -> None:
        store = blobs.BlobFolder(self._folder)
        for name, blob in job.files.items():
            with suppress(blobs.BlobError):
                if store.has(blob):
                    parts = (device_pb2.PutBlobRequest(chunk=chunk) for chunk in store.read(blob))
                    # If the agent is down, opening the app says so.
                    with suppress(Blocked):
                        await call(self._peers.device.PutBlob, parts, _TRANSFER_SECONDS)
                    continue
            raise ServiceError(
                grpc.StatusCode.INVALID_ARGUMENT, f'the file "{name}" has not been sent'
            )
