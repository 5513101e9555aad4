"""A device agent's stub that acts only under a valid lease, and detects a lost agent."""

import time
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from executor_svc.errors import Blocked
from executor_svc.store.models import Abort, FailedPart, Lease
from trodden_core.datamodel.placement import offered_as
from trodden_core.rpc.channels import CUT_OFF, connect, explain
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1.device_pb2_grpc import DeviceServiceStub

Reply = TypeVar("Reply")

_PROBE_SECONDS = 5


class LeasedDevice:
    """Has the stub's methods. Asks the store before acting, and notices a lost agent."""

    def __init__(
        self,
        lease: Lease,
        ask_permission: Callable[[], Awaitable[bool]],
        conceal: Callable[[Mapping[str, str]], None],
    ) -> None:
        self.abort: Abort | None = None
        self.valid_until = 0.0
        """Until when, by this process's clock, nobody else can have been given the run."""
        self._lease, self._ask_permission, self._conceal = lease, ask_permission, conceal
        self.may_act = self._closed = False
        self._channel = connect(lease.address)
        self._agent = DeviceServiceStub(self._channel)

    async def close(self) -> None:
        self._closed = True
        await self._channel.close()

    async def Prepare(self, request: pb.PrepareRequest, **options: Any) -> pb.PrepareResponse:
        try:
            return await self._call(self._agent.Prepare, request, options)
        except grpc.aio.AioRpcError as error:
            malformed = error.code() is grpc.StatusCode.INVALID_ARGUMENT
            if not malformed and not await self._works_without_options(request.device, options):
                self.abort = Abort(FailedPart.DEVICE, explain(error))
            raise

    async def PutBlob(self, parts: AsyncIterable[Any], **options: Any) -> pb.PutBlobResponse:
        return await self._call(self._agent.PutBlob, parts, options)

    async def Open(self, request: pb.OpenRequest, **options: Any) -> pb.OpenResponse:
        if not request.extra_profile:
            request.slot, request.epoch = self._lease.slot, self._lease.epoch
        self._conceal(request.secrets)
        return await self._call(self._agent.Open, request, options)

    async def Observe(self, request: pb.ObserveRequest, **options: Any) -> pb.ObserveResponse:
        self._conceal(request.secrets)
        return await self._call(self._agent.Observe, request, options)

    async def Act(self, request: pb.ActRequest, **options: Any) -> pb.ActResponse:
        self._conceal(request.secrets)
        await self.confirm_lease()
        return await self._call(self._agent.Act, request, options)

    async def Fetch(self, request: pb.FetchRequest, **options: Any) -> pb.FetchResponse:
        self._conceal(request.secrets)
        await self.confirm_lease()
        return await self._call(self._agent.Fetch, request, options)

    async def Intercept(self, request: pb.InterceptRequest, **options: Any) -> pb.InterceptResponse:
        return await self._call(self._agent.Intercept, request, options)

    async def confirm_lease(self) -> None:
        """Before anything that may change data, so that recovery will not repeat it."""
        if not self.may_act or time.monotonic() > self.valid_until:
            self.may_act = await self._ask_permission()
        if not self.may_act:
            self.abort = self.abort or Abort(FailedPart.EXECUTOR, "its lease was not confirmed")
        self._refuse_if_lost()

    def Capture(self, request: pb.CaptureRequest, **options: Any) -> Any:
        self._refuse_if_lost()
        return self._agent.Capture(request, **options)

    async def SaveLogin(self, request: pb.SaveLoginRequest, **options: Any) -> pb.SaveLoginResponse:
        return await self._call(self._agent.SaveLogin, request, options)

    async def Close(self, request: pb.CloseRequest, **options: Any) -> pb.CloseResponse:
        if self.abort and self.abort.failed_part is FailedPart.AGENT:
            raise Blocked(self.abort.reason)
        if self._closed:
            return pb.CloseResponse()
        return await self._agent.Close(request, **options)

    async def _works_without_options(self, url: str, options: dict[str, Any]) -> bool:
        """A browser that only fails with a job's options is still good for other jobs."""
        if (plain := offered_as(url)) != url:
            with suppress(grpc.aio.AioRpcError):
                await self._agent.Prepare(pb.PrepareRequest(device=plain), **options)
                return True
        return False

    def _refuse_if_lost(self) -> None:
        if self.abort:
            raise Blocked(self.abort.reason)
        if self._closed:
            raise Blocked(f"{self._lease.info.device} has been taken from this run")

    async def _call(
        self, method: Callable[..., Awaitable[Reply]], request: object, options: dict[str, Any]
    ) -> Reply:
        self._refuse_if_lost()
        try:
            return await method(request, **options)
        except grpc.aio.AioRpcError as error:
            agent = f"the device agent {self._lease.info.agent}"
            if error.code() is grpc.StatusCode.NOT_FOUND:
                self.abort = Abort(FailedPart.AGENT, f"{agent} lost the session")
            elif error.code() in CUT_OFF and not await self._answers():
                reason = f"{agent} cannot be reached at {self._lease.address} ({explain(error)})"
                self.abort = Abort(FailedPart.AGENT, reason, unreachable=True)
            self._refuse_if_lost()
            raise

    async def _answers(self) -> bool:
        """Tells a dead agent from one that says that its device or the app is unavailable."""
        health: Any = health_pb2_grpc.HealthStub(self._channel)
        try:
            await health.Check(health_pb2.HealthCheckRequest(), timeout=_PROBE_SECONDS)
        except grpc.aio.AioRpcError as error:
            return error.code() not in CUT_OFF
        return True
