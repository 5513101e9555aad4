"""The device agent's gRPC face."""

import asyncio
import shutil
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

import grpc

from device_agent import video
from device_agent.backends import SCHEMES, Backends
from device_agent.driver import DeviceError, Launch, Unreachable
from device_agent.session import Session
from trodden_core import blobs
from trodden_core.interceptor import ServiceError
from trodden_core.redaction import Redactor
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1 import device_pb2_grpc
from trodden_core.v1.blob_pb2 import Blob

DEFAULT_TIMEOUT = 10.0
ABANDONED_AFTER = 30 * 60.0
"""Seconds without a call after which a session is taken to have lost its executor."""


class DeviceService(device_pb2_grpc.DeviceServiceServicer):
    name = "device"

    def __init__(self) -> None:
        self._backends = Backends()
        self._sessions: dict[str, Session] = {}
        self._folder = Path(tempfile.mkdtemp(prefix="trodden-device-"))

    def register(self, server: grpc.aio.Server) -> None:
        device_pb2_grpc.add_DeviceServiceServicer_to_server(self, server)

    async def close(self) -> None:
        for name in list(self._sessions):
            await self._end(name)
        await self._backends.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    async def ListDevices(
        self, request: pb.ListDevicesRequest, context: object
    ) -> pb.ListDevicesResponse:
        with _statuses():
            found = await asyncio.gather(*(self._backends.of(f"{s}://").devices() for s in SCHEMES))
        return pb.ListDevicesResponse(devices=[device for some in found for device in some])

    async def Prepare(self, request: pb.PrepareRequest, context: object) -> pb.PrepareResponse:
        with _statuses():
            await self._backends.of(request.device).prepare(request.device)
        return pb.PrepareResponse()

    async def PutBlob(
        self, request_iterator: AsyncIterator[pb.PutBlobRequest], context: object
    ) -> pb.PutBlobResponse:
        with _statuses():
            await blobs.receive_all(self._folder, (part.chunk async for part in request_iterator))
        return pb.PutBlobResponse()

    async def Open(self, request: pb.OpenRequest, context: object) -> pb.OpenResponse:
        name, timeout = uuid.uuid4().hex, request.timeout_ms / 1000 or DEFAULT_TIMEOUT
        redactor = Redactor()
        redactor.add(request.secrets)
        with _statuses(redactor):
            backend = self._backends.of(request.device)
            await self._make_way(request.device)
            files = {file: self._named(file, blob) for file, blob in request.files.items()}
            launch = Launch(request.app, timeout, files, request.video_seconds)
            driver = await backend.launch(request.device, launch)
            session = Session(driver, request.device, request.lease, launch)
            self._sessions[name] = session
            try:
                session.conceal(request.secrets)
                observation = await session.observe()
            except BaseException:
                await asyncio.shield(self._end(name))
                raise
        return pb.OpenResponse(
            session=name, observation=observation, missing_capabilities=driver.missing_capabilities
        )

    async def Observe(self, request: pb.ObserveRequest, context: object) -> pb.ObserveResponse:
        session = self._session(request.session)
        with _statuses(session.redactor):
            observation = await session.observe(request.revision, request.wait_ms / 1000)
        return pb.ObserveResponse(observation=observation)

    async def Act(self, request: pb.ActRequest, context: object) -> pb.ActResponse:
        session = self._session(request.session)
        with _statuses(session.redactor):
            # A caller that gives up must not leave a finger on the screen.
            return await asyncio.shield(session.act(request))

    async def Capture(
        self, request: pb.CaptureRequest, context: object
    ) -> AsyncIterator[pb.CaptureResponse]:
        session = self._session(request.session)
        with _statuses(session.redactor):
            if request.video and (frames := await session.driver.recent_frames()):
                data = await asyncio.to_thread(video.encode_video, frames, session.video_seconds)
                media_type = video.MEDIA_TYPE
            elif not request.video and (frame := await session.picture(request)):
                data = frame.image
                media_type = "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"
            else:
                return
        for chunk in blobs.chunks(blobs.describe(data, media_type), data):
            yield pb.CaptureResponse(chunk=chunk)

    async def Close(self, request: pb.CloseRequest, context: object) -> pb.CloseResponse:
        self._session(request.session)
        return pb.CloseResponse(log=await asyncio.shield(self._end(request.session)))

    def _session(self, name: str) -> Session:
        if name not in self._sessions:
            details = "the session has ended, or another run has taken the device"
            raise ServiceError(grpc.StatusCode.NOT_FOUND, details)
        self._sessions[name].last_used = time.monotonic()
        return self._sessions[name]

    async def _end(self, name: str) -> list[str]:
        if session := self._sessions.pop(name, None):
            with suppress(DeviceError):
                return await session.close()
        return []

    async def _make_way(self, device: str) -> None:
        """A phone has one session at a time; a browser has any number."""
        for name, session in list(self._sessions.items()):
            taken = session.device == device and not device.startswith("web:")
            if taken or time.monotonic() - session.last_used > ABANDONED_AFTER:
                await self._end(name)

    def _named(self, file: str, blob: Blob) -> Path:
        """The blob under the name that the app should see."""
        store = blobs.BlobFolder(self._folder)
        name = PureWindowsPath(file).name
        if not store.has(blob) or name in ("", ".."):
            raise ValueError(f'the file "{file}" has not been sent')
        path = self._folder / "named" / blob.sha256 / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.hardlink_to(store.path(blob))
        return path


@contextmanager
def _statuses(redactor: Redactor | None = None) -> Iterator[None]:
    """Translate drivers' errors, in this one place."""
    try:
        yield
    except (DeviceError, ValueError) as error:
        if isinstance(error, Unreachable):
            code = grpc.StatusCode.UNAVAILABLE
        elif isinstance(error, DeviceError):
            code = grpc.StatusCode.FAILED_PRECONDITION
        else:
            code = grpc.StatusCode.INVALID_ARGUMENT
        raise ServiceError(code, redactor.text(str(error)) if redactor else str(error)) from None
