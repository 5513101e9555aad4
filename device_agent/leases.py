"""Refuses a run whose lease on a device has expired, as after its executor was paused."""

import grpc

from trodden_core.datamodel.placement import BROWSER, offered_as
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.v1.device_pb2 import OpenRequest
from trodden_core.v1.pool_pb2 import Fence

Slot = tuple[str, int]


def slot_of(request: OpenRequest) -> Slot | None:
    """A phone has one session at a time. Outside a pool, a browser has any number."""
    device = offered_as(request.device)
    if device != BROWSER:
        return device, 0
    return (device, request.slot) if request.epoch else None


class Leases:
    def __init__(self) -> None:
        self._newest: dict[Slot, int] = {}
        self._fences: dict[str, Fence] = {}

    def admit(self, slot: Slot | None, epoch: int) -> None:
        if self.is_stale(slot, epoch):
            details = "the lease is stale: the pool has taken the device from this run"
            raise ServiceError(grpc.StatusCode.PERMISSION_DENIED, details)
        if slot and epoch:
            self._newest[slot] = epoch

    def learn(self, fences: list[Fence]) -> None:
        self._fences = {fence.device: fence for fence in fences}

    def is_stale(self, slot: Slot | None, epoch: int) -> bool:
        if not slot or not epoch:
            return False
        fence = self._fences.get(slot[0], Fence())
        return epoch < self._newest.get(slot, 0) or (
            epoch <= fence.epoch and epoch not in fence.held
        )
