"""Registers an agent's devices with an executor's pool, by regular heartbeats."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

import grpc

from trodden_core.rpc.channels import connect, explain
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.executor_pb2_grpc import ExecutorServiceStub
from trodden_core.v1.pool_pb2 import Fence, HeartbeatRequest

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 1.0
_CALL_SECONDS = 5


class Membership:
    def __init__(self, executor: str, advertise: str = "", name: str = "") -> None:
        self._executor = executor
        self._beat = HeartbeatRequest(agent=name, address=advertise)
        self._interval = _RETRY_SECONDS
        self._due, self._unleased = asyncio.Event(), asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._last_problem: str | None = None

    def join(
        self,
        listening: str,
        find: Callable[[], Awaitable[list[Device]]],
        on_fences: Callable[[list[Fence]], None],
    ) -> None:
        host, _, port = listening.rpartition(":")
        everywhere = host in ("", "0.0.0.0", "[::]")
        beat = self._beat
        beat.address = beat.address or f"{socket.gethostname() if everywhere else host}:{port}"
        beat.agent = beat.agent or beat.address
        channel = connect(self._executor)
        # Looking for phones can hang, which must not silence the agent.
        self._tasks += map(
            asyncio.create_task,
            [self._list_devices(find), self._send_heartbeats(channel, on_fences)],
        )

    async def drain(self) -> None:
        """Take no more runs, and return once the pool has none here, or cannot be asked."""
        self._beat.draining = True
        self._due.set()
        await self._unleased.wait()

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _list_devices(self, find: Callable[[], Awaitable[list[Device]]]) -> None:
        while True:
            try:
                found = await find()
            except Exception:
                _log.exception("the devices could not be listed")
            else:
                if found != list(self._beat.devices):
                    del self._beat.devices[:]
                    self._beat.devices.extend(found)
                    self._due.set()
            await asyncio.sleep(self._interval)

    async def _send_heartbeats(
        self, channel: grpc.aio.Channel, on_fences: Callable[[list[Fence]], None]
    ) -> None:
        heartbeat = ExecutorServiceStub(channel).Heartbeat
        async with channel:
            await self._due.wait()
            while True:
                self._due.clear()
                beat, held, pause = HeartbeatRequest(), False, _RETRY_SECONDS
                beat.CopyFrom(self._beat)
                try:
                    reply = await heartbeat(beat, timeout=_CALL_SECONDS)
                except grpc.aio.AioRpcError as error:
                    self._log_problem(
                        f"{self._executor} does not take its heartbeat: {explain(error)}"
                    )
                else:
                    self._log_problem("")
                    self._interval = reply.interval_ms / 1000 or _RETRY_SECONDS
                    pause = _RETRY_SECONDS / 2 if beat.draining else self._interval
                    held = any(fence.held for fence in reply.fences)
                    on_fences(list(reply.fences))
                if beat.draining and not held:
                    self._unleased.set()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(pause, self._interval)):
                        await self._due.wait()

    def _log_problem(self, problem: str) -> None:
        if problem != self._last_problem and problem:
            _log.warning("%s", problem)
        elif problem != self._last_problem:
            beat = self._beat
            _log.info("in the pool of %s as %s, at %s", self._executor, beat.agent, beat.address)
        self._last_problem = problem
