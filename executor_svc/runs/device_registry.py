"""Adds devices to the pool, from agents' heartbeats and by polling the other agents."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

import grpc

from executor_svc.runs.intake import Malformed, check_heartbeat
from executor_svc.runs.periodic_task import PeriodicTask
from executor_svc.store.access import Store
from trodden_core.rpc.channels import connect, explain
from trodden_core.rpc.security import SettingError
from trodden_core.v1.device_pb2 import ListDevicesRequest
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.pool_pb2 import HeartbeatRequest, HeartbeatResponse

_MISSED_BEATS = 3
_ASKING_SECONDS = 2

_log = logging.getLogger(__name__)


class DeviceRegistry:
    def __init__(
        self, store: Store, interval: float, asked: Sequence[str], on_offer: Callable[[], None]
    ) -> None:
        self._store, self._interval, self._on_offer = store, interval, on_offer
        self._complaints: dict[str, str] = {}
        seconds = min(interval, _ASKING_SECONDS)
        self.tasks = [PeriodicTask(partial(self._ask, address), seconds) for address in asked]

    async def heartbeat(self, beat: HeartbeatRequest) -> HeartbeatResponse:
        check_heartbeat(beat)
        seconds = _MISSED_BEATS * self._interval
        fences = await self._store.write(lambda r: r.pool.register(beat, seconds))
        self._on_offer()
        return HeartbeatResponse(interval_ms=round(self._interval * 1000), fences=fences)

    async def _ask(self, address: str) -> None:
        try:
            async with connect(address) as channel:
                asking = DeviceServiceStub(channel).ListDevices
                found = await asking(ListDevicesRequest(offered=True), timeout=30)
            if found.devices:
                beat = HeartbeatRequest(agent=address, address=address, devices=found.devices)
                await self.heartbeat(beat)
            self._complaints.pop(address, None)
        except (grpc.aio.AioRpcError, Malformed, SettingError) as error:
            why = explain(error) if isinstance(error, grpc.RpcError) else str(error)
            if self._complaints.get(address) != why:
                _log.info("the device agent at %s offers nothing: %s", address, why)
            self._complaints[address] = why
