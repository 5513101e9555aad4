"""The executor's calls to the other three services, each traced and under a deadline."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import grpc

from executor_svc.errors import Blocked
from executor_svc.phases import OF_REQUESTS, phase
from trodden_core.channels import connect
from trodden_core.telemetry import trace_metadata
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub
from trodden_core.v1.perception_pb2_grpc import PerceptionServiceStub
from trodden_core.v1.planner_pb2_grpc import PlannerServiceStub

Reply = TypeVar("Reply")

DEADLINE = 60.0
"""Seconds that any call may take, beyond what it was asked to wait."""
PLANNING_SECONDS = 600


@dataclass(frozen=True)
class Addresses:
    device: str
    perception: str
    planner: str


class Peers:
    def __init__(self, addresses: Addresses) -> None:
        device, perception, planner = self._channels = [
            connect(address)
            for address in (addresses.device, addresses.perception, addresses.planner)
        ]
        self.device = DeviceServiceStub(device)
        self.perception = PerceptionServiceStub(perception)
        self.planner = PlannerServiceStub(planner)

    async def close(self) -> None:
        for channel in self._channels:
            await channel.close()


async def call(method: Callable[..., Awaitable[Reply]], request: object, wait: float = 0) -> Reply:
    name = type(request).__name__.removesuffix("Request")
    with blocking_errors(name), phase(OF_REQUESTS.get(name)):
        return await method(request, timeout=DEADLINE + wait, metadata=trace_metadata())


@contextmanager
def blocking_errors(what: str) -> Iterator[None]:
    """A failed call says nothing about the app, so it blocks the case."""
    try:
        yield
    except grpc.aio.AioRpcError as error:
        details = error.details() or error.code().name
        if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
            details = f"the {what} call got no answer in time"
        elif "failed to connect" in details or "Socket closed" in details:
            details = f"the service that answers {what} cannot be reached: {details}"
        raise Blocked(details) from None
