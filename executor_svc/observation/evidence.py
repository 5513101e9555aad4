"""Fetches screenshots and video in the background, so that no step waits for them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from functools import partial

from executor_svc.errors import Blocked
from executor_svc.observation.app_session import AppSession
from executor_svc.peers import DEADLINE, Peers, blocking_errors
from executor_svc.secrecy.picture_masking import (
    covered_picture,
    covered_video,
    images_of_text,
    surface_anywhere,
    surfaces_of,
)
from trodden_core.rpc import blobs
from trodden_core.rpc.telemetry import trace_metadata
from trodden_core.screens import video
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.device_pb2 import CaptureRequest
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.screen_pb2 import Screen


class Evidence:
    def __init__(self, peers: Peers, app: AppSession, emit: Callable[[RunEvent], None]) -> None:
        self._peers, self._app, self._emit = peers, app, emit
        self._pictures: dict[int, tuple[str, asyncio.Task[Blob | None]]] = {}
        """By revision, with the action that it was taken after."""
        self._wanted: list[tuple[asyncio.Task[Blob | None], Blob]] = []
        self._unread: list[Callable[[], Awaitable[None]]] = []
        """What may show a drawn secret waits for OCR, which would slow the steps down."""

    def picture(self, into: Blob, revision: int = 0) -> None:
        """Ask for a picture of a screen, by default the present. `collect` names it in `into`."""
        self._wanted.append((self._picture_of(revision or self._app.revision), into))

    def picture_now(self) -> Callable[[Blob], None]:
        """Ask for a picture of the present screen, and say later where it is to be named."""
        capture = self._picture_of(self._app.revision)
        self._wanted.append((capture, Blob()))
        return lambda into: self._wanted.append((capture, into))

    def picture_of_touch(self, into: Blob) -> None:
        """Of the screen that the device scrolled to for the last action."""
        app = self._app
        request = CaptureRequest(session=app.session, action_id=app.action_id)
        self._wanted.append((self._start(request, self._surface_among(last=2)), into))

    def video(self, into: Blob) -> None:
        request = CaptureRequest(session=self._app.session, video=True)
        self._wanted.append((self._start(request, self._surface_among(last=0)), into))

    def send(self, picture: bytes, media_type: str = "") -> Blob:
        """Sends a picture that the device agent did not store, such as a baseline."""
        blob = blobs.describe(picture, media_type or blobs.picture_type(picture) or "image/webp")
        for chunk in blobs.chunks(blob, picture):
            self._emit(RunEvent(chunk=chunk))
        return blob

    async def collect(self) -> None:
        await asyncio.gather(*(capture for capture, _ in self._wanted))
        while self._unread:
            with suppress(Blocked, OSError):
                await self._unread.pop()()
        for capture, into in self._wanted:
            if (blob := await capture) and blob.sha256:
                into.CopyFrom(blob)

    async def restart(self) -> None:
        """Before the app is closed and opened again, which numbers its screens anew."""
        await asyncio.gather(*(capture for capture, _ in self._wanted))
        self._pictures.clear()

    def cancel(self) -> None:
        for capture, _ in self._wanted:
            capture.cancel()

    def _picture_of(self, revision: int) -> asyncio.Task[Blob | None]:
        """An action may change the pixels and leave the revision, as on a canvas."""
        app, known = self._app, self._pictures.get(revision)
        if known is None or (revision == app.revision and known[0] != app.action_id):
            earlier = list(app.earlier)[-2:] if revision != app.revision else []
            request = CaptureRequest(session=app.session, revision=revision)
            known = app.action_id, self._start(request, self._surfaces([*earlier, app.screen]))
            self._pictures[revision] = known
            app.captures.append(known[1])
        return known[1]

    def _surfaces(self, screens: list[Screen]) -> list[Screen]:
        """Where a picture of one of these screens, the present one last, may show a secret."""
        app = self._app
        surfaces: list[Screen] = []
        if app.ocr.redactor.secrets:
            present = surfaces_of(screens[-1], images_of_text(app.tree, self._opening()))
            for each in (*map(surfaces_of, screens[:-1]), present):
                if each is not None and each not in surfaces:
                    surfaces.append(each)
        return surfaces

    def _surface_among(self, last: int) -> list[Screen]:
        """The same for any part of the last screens, or with 0 of all that are remembered."""
        app = self._app
        if not app.ocr.redactor.secrets:
            return []
        screens, trees = [*app.earlier, app.screen][-last:], list(app.trees)[-last:]
        whole = surface_anywhere(screens, trees, self._opening())
        return [] if whole is None else [whole]

    def _opening(self) -> Screen:
        return next((each for each in self._app.earlier if not each.blank), self._app.screen)

    def _start(self, request: CaptureRequest, surfaces: list[Screen]) -> asyncio.Task[Blob | None]:
        return asyncio.create_task(self._capture(request, surfaces))

    async def _capture(self, request: CaptureRequest, surfaces: list[Screen]) -> Blob | None:
        # A missing picture must not change a verdict.
        with suppress(Blocked), blocking_errors("Capture"):
            blob, data = Blob(), b""
            parts = self._peers.device.Capture(request, timeout=DEADLINE, metadata=trace_metadata())
            async for part in parts:
                if surfaces:
                    data += part.chunk.data
                else:
                    blob = copy(part.chunk.blob)  # Or it would keep the picture itself in memory.
                    self._emit(RunEvent(chunk=part.chunk))
            if data:
                self._unread.append(partial(self._cover, data, request.video, surfaces, blob))
            return blob
        return None

    async def _cover(self, data: bytes, film: bool, surfaces: list[Screen], into: Blob) -> None:
        redactor = self._app.ocr.redactor
        if film:
            data = await covered_video(self._peers, redactor, data)
        else:
            data = await covered_picture(self._peers, redactor, data, surfaces)
        into.CopyFrom(self.send(data, video.MEDIA_TYPE if film else ""))
