"""The stand-in device agent of a dry run: it accepts any action, and its screen never changes."""

import asyncio
from collections.abc import AsyncIterator

from executor_svc.errors import Blocked
from trodden_core.rpc import blobs
from trodden_core.v1 import device_pb2 as pb

_UNCHANGED = pb.Observation(revision=1)


class FrozenDevice:
    def __init__(self, picture: bytes) -> None:
        self._picture = picture

    async def Prepare(self, request: object, **_: object) -> pb.PrepareResponse:
        return pb.PrepareResponse()

    async def Open(self, request: object, **_: object) -> pb.OpenResponse:
        return pb.OpenResponse(session="frozen", observation=_UNCHANGED)

    async def Observe(self, request: pb.ObserveRequest, **_: object) -> pb.ObserveResponse:
        await asyncio.sleep(request.wait_ms / 1000)
        return pb.ObserveResponse(observation=_UNCHANGED)

    async def Act(self, request: object, **_: object) -> pb.ActResponse:
        return pb.ActResponse(delivery=pb.DELIVERY_DELIVERED, observation=_UNCHANGED)

    async def Fetch(self, request: object, **_: object) -> pb.FetchResponse:
        raise Blocked("a request cannot be tried without sending it")

    async def Intercept(self, request: object, **_: object) -> pb.InterceptResponse:
        return pb.InterceptResponse()

    async def Capture(self, request: object, **_: object) -> AsyncIterator[pb.CaptureResponse]:
        blob = blobs.describe(self._picture, "image/png")
        for chunk in blobs.chunks(blob, self._picture) if self._picture else ():
            yield pb.CaptureResponse(chunk=chunk)

    async def SaveLogin(self, request: object, **_: object) -> pb.SaveLoginResponse:
        return pb.SaveLoginResponse()

    async def Close(self, request: object, **_: object) -> pb.CloseResponse:
        return pb.CloseResponse()
