"""`Stack`: starts the four services in this process, or connects to a deployed executor."""

import asyncio
import os
import re
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from trodden.errors import InputError
from trodden.home import home
from trodden_core.datamodel.placement import BROWSER, LOCAL, MAX_SLOTS, device_id, offered_as
from trodden_core.rpc.channels import connect_blocking
from trodden_core.rpc.security import SettingError
from trodden_core.scratch import Scratch
from trodden_core.v1.device_pb2 import Device, PrepareRequest
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
from trodden_core.v1.live_pb2_grpc import LiveServiceStub
from trodden_core.v1.pool_pb2 import HeartbeatRequest

if TYPE_CHECKING:
    from trodden.suites.options import RunOptions


class Stack:
    """Share one between runners, so that the services and the browser start once.

    The embedded services are the deployed ones behind the same contracts, on a thread of their own.
    """

    executor: ExecutorServiceStub
    device: DeviceServiceStub
    """The embedded device agent. A deployed executor has its own."""
    live: LiveServiceStub

    def __init__(
        self,
        server: str | None = None,
        *,
        model_url: str | None = None,
        model: str | None = None,
        first_device: str = "",
        past_runs: bool = False,
    ) -> None:
        """If `first_device` is a browser, it starts while the services load.

        With `past_runs` it runs nothing, and answers for the runs kept in TRODDEN_HOME.
        """
        self.server, self._first_device, self._past_runs = server, first_device, past_runs
        self._model_url, self._model = model_url, model
        self._exits = ExitStack()
        self._beat = HeartbeatRequest(agent=LOCAL)
        self._offering = threading.Lock()

    @classmethod
    def of(cls, options: "RunOptions", first_device: str = "") -> Self:
        model = options.model_name
        return cls(
            options.server, model_url=options.model_url, model=model, first_device=first_device
        )

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            if self.server:
                addresses = {"executor": self.server}
            else:
                addresses = self._embed(exits)
                self._beat = HeartbeatRequest(agent=LOCAL, address=addresses["device"])
                self.device = DeviceServiceStub(
                    exits.enter_context(connect_blocking(addresses["device"]))
                )
            try:
                channel = exits.enter_context(connect_blocking(addresses["executor"]))
            except SettingError as error:
                raise InputError(str(error)) from None
            self.executor = ExecutorServiceStub(channel)
            self.live = LiveServiceStub(channel)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()

    def offer(self, urls: Sequence[str], first: str) -> list[str]:
        """Put devices into the embedded pool, and give their ids. `first` is about to be opened."""
        with self._offering:
            known = {device.url for device in self._beat.devices}
            if new := [url for url in urls if url not in known]:
                if BROWSER in new:
                    # It starts while the executor opens its store. The run tells of any error.
                    self._starting = self.device.Prepare.future(PrepareRequest(device=first))
                beat = HeartbeatRequest()
                beat.CopyFrom(self._beat)
                beat.devices.extend(
                    Device(url=url, slots=MAX_SLOTS if url == BROWSER else 1) for url in new
                )
                self.executor.Heartbeat(beat)
                self._beat = beat
        return [device_id(LOCAL, url) for url in urls]

    def _embed(self, exits: ExitStack) -> dict[str, str]:
        folder = sockets = str(exits.enter_context(Scratch()))
        if not _holds_sockets(folder):
            with suppress(OSError):
                sockets = str(exits.enter_context(Scratch("/tmp")))
        started: Future[dict[str, str]] = Future()
        stop: Future[None] = Future()
        thread = threading.Thread(
            target=asyncio.run,
            args=[self._serve(folder, sockets, started, stop)],
            name="trodden",
            daemon=True,
        )
        thread.start()
        exits.callback(thread.join)
        exits.callback(stop.set_result, None)
        return started.result()

    async def _serve(
        self, folder: str, sockets: str, started: Future[dict[str, str]], stop: Future[None]
    ) -> None:
        from trodden_core.rpc.telemetry import flush_traces

        async with AsyncExitStack() as services:
            try:
                started.set_result(await self._start(services, folder, sockets))
            except Exception as error:
                started.set_exception(error)
            await asyncio.wrap_future(stop)
        flush_traces()

    async def _start(self, services: AsyncExitStack, folder: str, sockets: str) -> dict[str, str]:
        from device_agent.service import DeviceService
        from trodden_core.rpc.serving import Service, serving

        addresses: dict[str, str] = {}

        async def serve(service: Service) -> None:
            name = service.name
            address = f"unix:{sockets}/{name}" if _holds_sockets(sockets) else "127.0.0.1:0"
            addresses[name] = await services.enter_async_context(serving(service, address))

        await serve(device := DeviceService())
        if offered_as(self._first_device) == BROWSER:
            request = PrepareRequest(device=self._first_device)
            early = asyncio.create_task(device.Prepare(request, None))
            # The run tells of any error.
            services.push_async_callback(lambda: asyncio.gather(early, return_exceptions=True))
            await asyncio.sleep(0)

        from executor_svc.runs.setup import Setup
        from trodden.hosting.services import Wiring, build

        setup = Setup.embedded(Path(folder, "artifacts"), home())
        if self._past_runs:
            setup = setup.for_history(home())
        wiring = Wiring(model_url=self._model_url, model=self._model)
        for name in ("perception", "planner"):
            await serve(await asyncio.to_thread(build, name, wiring))
        await serve(build("executor", Wiring(dict(addresses), embedded=setup)))
        return addresses


def _holds_sockets(folder: str) -> bool:
    """A socket's path is short, and gRPC reads it as a URL."""
    return os.name == "posix" and bool(re.fullmatch(r"[\w./+-]{1,80}", folder, re.ASCII))
