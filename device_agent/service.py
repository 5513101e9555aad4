"""The device agent's gRPC service: opens apps, observes screens and performs actions."""

import asyncio
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import grpc

from device_agent.backends import SCHEMES, Backends
from device_agent.driver import Browsing, DeviceError, Launch, Unreachable
from device_agent.fetching import fetch_for
from device_agent.leases import Leases, Slot, slot_of
from device_agent.membership import Membership
from device_agent.offered_devices import OfferedDevices
from device_agent.session import ENDED, Session
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.placement import BROWSER, offered_as
from trodden_core.rpc import blobs
from trodden_core.rpc.interceptor import ServiceError
from trodden_core.scratch import Scratch
from trodden_core.screens import video
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1 import device_pb2_grpc
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.pool_pb2 import Fence

DEFAULT_TIMEOUT = 10.0
ABANDONED_AFTER = 30 * 60.0
"""Seconds without a call after which a session is taken to have lost its executor."""
FILES_KEPT = 6 * 3600.0
"""Seconds since a session was last opened with a file."""


class DeviceService(device_pb2_grpc.DeviceServiceServicer):
    name = "device"

    def __init__(
        self,
        offer: OfferedDevices | None = None,
        membership: Membership | None = None,
        backends: Backends | None = None,
    ) -> None:
        self._offer, self._membership = offer or OfferedDevices(), membership
        self._backends = backends or Backends()
        self._leases = Leases()
        self._opening: defaultdict[Slot, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._draining = False
        self._sessions: dict[str, Session] = {}
        self._logged_in: dict[Slot, str] = {}
        """The log-in that each phone's app data holds, until something else is opened there."""
        self._scratch = Scratch()
        self._folder = self._scratch.path

    def register(self, server: grpc.aio.Server) -> None:
        device_pb2_grpc.add_DeviceServiceServicer_to_server(self, server)

    async def start(self, address: str) -> None:
        if self._membership:
            self._membership.join(
                address, lambda: self._offer.find(self._backends), self._end_stale_sessions
            )

    async def drain(self, grace: float) -> None:
        self._draining = True
        with suppress(TimeoutError):
            async with asyncio.timeout(grace):
                if self._membership:
                    await self._membership.drain()
                while leased := [each for each in self._sessions.values() if each.is_leased]:
                    await leased[0].closed.wait()

    async def close(self) -> None:
        if self._membership:
            await self._membership.leave()
        await asyncio.gather(*map(self._end, list(self._sessions)))
        await self._backends.close()
        self._scratch.remove()

    async def ListDevices(
        self, request: pb.ListDevicesRequest, context: object
    ) -> pb.ListDevicesResponse:
        if request.offered:
            return pb.ListDevicesResponse(devices=await self._offered())
        schemes = [s for s in SCHEMES if PLATFORMS.word(request.platform) in ("", s)]
        with _grpc_errors():
            found = await asyncio.gather(*(self._backends.of(f"{s}://").devices() for s in schemes))
        return pb.ListDevicesResponse(devices=[device for some in found for device in some])

    async def Prepare(self, request: pb.PrepareRequest, context: object) -> pb.PrepareResponse:
        with _grpc_errors():
            await self._backends.of(request.device).prepare(request.device)
        return pb.PrepareResponse()

    async def PutBlob(
        self, request_iterator: AsyncIterator[pb.PutBlobRequest], context: object
    ) -> pb.PutBlobResponse:
        with _grpc_errors():
            await asyncio.to_thread(self._remove_old_files)
            await blobs.receive_all(self._folder, (part.chunk async for part in request_iterator))
        return pb.PutBlobResponse()

    async def Open(self, request: pb.OpenRequest, context: object) -> pb.OpenResponse:
        slot = slot_of(request)
        self._leases.admit(slot, request.epoch)
        async with self._opening[slot] if slot else nullcontext():
            await self._end_old_sessions(slot)
            self._leases.admit(slot, request.epoch)
            return await self._open(request)

    async def _open(self, request: pb.OpenRequest) -> pb.OpenResponse:
        name, timeout = uuid.uuid4().hex, request.timeout_ms / 1000 or DEFAULT_TIMEOUT
        redactor = Redactor()
        redactor.add(request.secrets)
        restored = self._restore(request)
        with _grpc_errors(redactor):
            backend = self._backends.of(request.device)
            files = {file: self._link_file(file, blob) for file, blob in request.files.items()}
            login = request.login if request.login.state else None
            secrets = [*redactor.secrets]
            launch = Launch(request.app, timeout, files, request.video_seconds, secrets, login)
            launch = replace(launch, watch_requests=request.watch_requests)
            driver = await backend.launch(request.device, launch)
            session = Session(driver, request, launch)
            self._sessions[name] = session
            try:
                session.conceal(request.secrets)
                observation = await session.observe()
            except BaseException:
                if name in self._sessions:
                    await self._end(name)
                raise
        return pb.OpenResponse(
            session=name,
            observation=observation,
            missing_capabilities=driver.missing_capabilities,
            restored=restored,
        )

    def _restore(self, request: pb.OpenRequest) -> bool:
        """Has a phone keep its app's data, if those are the log-in's and nobody else's."""
        if offered_as(request.device) == BROWSER or not (phone := slot_of(request)):
            return bool(request.login.state)
        held = self._logged_in.pop(phone, None)
        if not request.HasField("login") or held != request.login.id:
            return False
        self._logged_in[phone], request.app.keep_data = held, True
        return True

    async def SaveLogin(
        self, request: pb.SaveLoginRequest, context: object
    ) -> pb.SaveLoginResponse:
        session = self._session(request.session)
        with _grpc_errors(session.redactor):
            login = await session.login(request.lease)
        login.id = request.id
        if session.slot and not login.state:
            self._logged_in[session.slot] = login.id
        return pb.SaveLoginResponse(login=login)

    async def Observe(self, request: pb.ObserveRequest, context: object) -> pb.ObserveResponse:
        session = self._session(request.session)
        with _grpc_errors(session.redactor):
            session.conceal(request.secrets)
            if request.css:
                session.driver.query(request.css)
            observation = await session.observe(request.revision, request.wait_ms / 1000)
            clipboard = await session.clipboard() if request.clipboard else None
        return pb.ObserveResponse(observation=observation, clipboard=clipboard)

    async def Act(self, request: pb.ActRequest, context: object) -> pb.ActResponse:
        session = self._session(request.session)
        with _grpc_errors(session.redactor):
            # A caller that gives up must not leave a finger on the screen.
            return await asyncio.shield(session.act(request))

    async def Fetch(self, request: pb.FetchRequest, context: object) -> pb.FetchResponse:
        session, seconds = self._session(request.session), request.timeout_ms / 1000
        with _grpc_errors(session.redactor):
            session.conceal(request.secrets)
            reply = await fetch_for(
                session.driver, session.app, request.request, seconds or DEFAULT_TIMEOUT
            )
        session.redactor.message(reply)
        return pb.FetchResponse(reply=reply)

    async def Intercept(
        self, request: pb.InterceptRequest, context: object
    ) -> pb.InterceptResponse:
        session = self._session(request.session)
        with _grpc_errors(session.redactor):
            if not isinstance(session.driver, Browsing):
                raise DeviceError("only a browser's network can be changed")
            await session.driver.network.intercept(request.stubs, request.offline)
        return pb.InterceptResponse()

    async def Capture(
        self, request: pb.CaptureRequest, context: object
    ) -> AsyncIterator[pb.CaptureResponse]:
        session = self._session(request.session)
        with _grpc_errors(session.redactor):
            if request.video and (frames := await session.driver.recent_frames()):
                timed = [(frame.time, frame.image) for frame in frames]
                data = await asyncio.to_thread(video.encode, timed)
                media_type = video.MEDIA_TYPE
            elif not request.video and (frame := await session.picture(request)):
                data = frame.image
                media_type = blobs.picture_type(data) or "image/jpeg"
            else:
                return
        for chunk in blobs.chunks(blobs.describe(data, media_type), data):
            yield pb.CaptureResponse(chunk=chunk)

    async def Close(self, request: pb.CloseRequest, context: object) -> pb.CloseResponse:
        self._session(request.session)
        return pb.CloseResponse(log=await self._end(request.session))

    def _session(self, name: str) -> Session:
        if name not in self._sessions or self._sessions[name].closing:
            raise ServiceError(grpc.StatusCode.NOT_FOUND, ENDED)
        self._sessions[name].last_used = time.monotonic()
        return self._sessions[name]

    def _end(self, name: str) -> asyncio.Future[list[str]]:
        """The session keeps its slot until it has let go of the device, whoever waits for that."""
        closing = self._sessions[name].close()
        closing.add_done_callback(lambda _: self._sessions.pop(name, None))
        return asyncio.shield(closing)

    async def _end_old_sessions(self, slot: Slot | None) -> None:
        long_ago = time.monotonic() - ABANDONED_AFTER
        sessions = self._sessions.items()
        old = [name for name, s in sessions if (slot and s.slot == slot) or s.last_used < long_ago]
        await asyncio.gather(*map(self._end, old))

    def _end_stale_sessions(self, fences: list[Fence]) -> None:
        self._leases.learn(fences)
        for name, session in self._sessions.items():
            if self._leases.is_stale(session.slot, session.epoch):
                self._end(name)

    async def _offered(self) -> list[pb.Device]:
        """An agent that registers by itself offers nothing here, or it would count twice."""
        with _grpc_errors():
            found = [] if self._membership else await self._offer.find(self._backends)
        for device in found if self._draining else ():
            device.problem = "Its agent is stopping."
        return found

    def _link_file(self, file: str, blob: Blob) -> Path:
        """The blob under the name that the app should see."""
        store = blobs.BlobFolder(self._folder)
        name = PureWindowsPath(file).name
        if not store.has(blob) or name in ("", ".."):
            raise ValueError(f'the file "{file}" has not been sent')
        path = self._folder / "named" / blob.sha256 / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.hardlink_to(store.path(blob))
        path.touch()
        return path

    def _remove_old_files(self) -> None:
        """Or each build's package would stay on a lab's host for as long as its agent runs."""
        for path in self._folder.glob("?" * 64):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > FILES_KEPT:
                    path.unlink()
                    shutil.rmtree(self._folder / "named" / path.name)


@contextmanager
def _grpc_errors(redactor: Redactor | None = None) -> Iterator[None]:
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
