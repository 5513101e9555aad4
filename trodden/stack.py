"""The four services inside this process, or a connection to a deployed executor."""

import asyncio
import os
import tempfile
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack, ExitStack
from typing import Self

from trodden_core.channels import connect_blocking
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub


class Stack:
    """Share one between runners, so that the services and the browser start once.

    The embedded services are the deployed ones behind the same contracts, on a thread of their own.
    """

    executor: ExecutorServiceStub
    device: DeviceServiceStub
    """The embedded device agent. A deployed executor has its own."""

    def __init__(
        self, server: str | None = None, *, model_url: str | None = None, model: str | None = None
    ) -> None:
        self._server = server
        self._model_url, self._model = model_url, model
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            if self._server:
                addresses = {"executor": self._server}
            else:
                addresses = self._embed(exits)
                self.device = DeviceServiceStub(
                    exits.enter_context(connect_blocking(addresses["device"]))
                )
            channel = exits.enter_context(connect_blocking(addresses["executor"]))
            self.executor = ExecutorServiceStub(channel)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()

    def _embed(self, exits: ExitStack) -> dict[str, str]:
        folder = exits.enter_context(tempfile.TemporaryDirectory(prefix="trodden-"))
        started: Future[dict[str, str]] = Future()
        stop: Future[None] = Future()
        thread = threading.Thread(
            target=asyncio.run,
            args=[self._serve(folder, started, stop)],
            name="trodden",
            daemon=True,
        )
        thread.start()
        exits.callback(thread.join)
        exits.callback(stop.set_result, None)
        return started.result()

    async def _serve(
        self, folder: str, started: Future[dict[str, str]], stop: Future[None]
    ) -> None:
        from trodden_core.telemetry import flush_traces

        async with AsyncExitStack() as services:
            try:
                started.set_result(await self._start(services, folder))
            except Exception as error:
                started.set_exception(error)
            await asyncio.wrap_future(stop)
        flush_traces()

    async def _start(self, services: AsyncExitStack, folder: str) -> dict[str, str]:
        from executor_svc.peers import Addresses
        from trodden.services import Wiring, build
        from trodden_core.serving import serving

        addresses: dict[str, str] = {}
        for name in ("device", "perception", "planner", "executor"):
            peers = Addresses(**addresses) if name == "executor" else None
            service = build(name, Wiring(peers, self._model_url, self._model))
            address = _private_address(folder, name)
            addresses[name] = await services.enter_async_context(serving(service, address))
        return addresses


def _private_address(folder: str, name: str) -> str:
    """A socket that only this user can open, where the system has them and the path is short."""
    return f"unix:{folder}/{name}" if os.name == "posix" and len(folder) < 80 else "127.0.0.1:0"
