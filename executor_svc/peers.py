"""The executor's calls to the other three services, each traced and under a deadline."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

import grpc

from executor_svc.errors import Blocked
from executor_svc.outcome.phases import OF_REQUESTS, phase
from executor_svc.store.artifacts import UPLOADS, Artifacts
from trodden_core.rpc.channels import explain
from trodden_core.v1.blob_pb2 import Blob

if TYPE_CHECKING:
    from executor_svc.frozen_device import FrozenDevice
    from executor_svc.runs.commands import Caller
    from executor_svc.runs.leased_device import LeasedDevice
    from trodden_core.v1.executor_pb2 import Job
    from trodden_core.v1.perception_pb2_grpc import PerceptionServiceAsyncStub
    from trodden_core.v1.planner_pb2_grpc import PlannerServiceAsyncStub

    Borrow = Callable[[Job, str], AbstractAsyncContextManager[tuple[LeasedDevice, str]]]
    """Leases the device of an actor's job, by the actor's name. It gives the device's URL too."""

Reply = TypeVar("Reply")

DEADLINE = 60.0
"""Seconds that any call may take, beyond what it was asked to wait."""
PLANNING_SECONDS = 600


@dataclass(frozen=True)
class Addresses:
    device: str
    """The agents that do not register by themselves, with commas between, or "none"."""
    perception: str
    planner: str

    @property
    def agents(self) -> list[str]:
        return [agent for agent in self.device.replace(",", " ").split() if agent != "none"]


@dataclass
class Peers:
    perception: "PerceptionServiceAsyncStub"
    planner: "PlannerServiceAsyncStub"
    artifacts: Artifacts | None = None
    device: "LeasedDevice | FrozenDevice" = field(init=False)
    borrow: "Borrow" = field(init=False)
    """These two only in the copy that a run is given."""
    caller: "Caller | None" = None

    def with_device(self, device: "LeasedDevice | FrozenDevice") -> "Peers":
        peers = copy.copy(self)
        peers.device = device
        return peers

    async def read_file(self, blob: Blob) -> bytes:
        """One that PutFile has received."""

        def read() -> bytes:
            content = self.artifacts.get(UPLOADS, blob.sha256) if self.artifacts else None
            if content is None:
                raise Blocked("a file of the case has not been sent")
            with content:
                return content.read()

        try:
            return await asyncio.to_thread(read)
        except (OSError, ValueError) as error:
            raise Blocked(str(error)) from None


async def call(method: Callable[..., Awaitable[Reply]], request: object, wait: float = 0) -> Reply:
    name = type(request).__name__.removesuffix("Request")
    with blocking_errors(name), phase(OF_REQUESTS.get(name)):
        return await method(request, timeout=DEADLINE + wait)


@contextmanager
def blocking_errors(what: str) -> Iterator[None]:
    """A failed call says nothing about the app, so it blocks the case."""
    try:
        yield
    except grpc.aio.AioRpcError as error:
        details = explain(error)
        if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
            details = f"the {what} call got no answer in time"
        elif "failed to connect" in details or "Socket closed" in details:
            details = f"the service that answers {what} cannot be reached: {details}"
        raise Blocked(details) from None
