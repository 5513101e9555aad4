"""Fetches pictures and video beside the run, so that no step waits for them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import copy

from executor_svc.errors import Blocked
from executor_svc.peers import DEADLINE, Peers, blocking_errors
from executor_svc.watching.scene import Scene
from trodden_core import blobs
from trodden_core.telemetry import trace_metadata
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.device_pb2 import CaptureRequest
from trodden_core.v1.executor_pb2 import RunEvent


class Evidence:
    def __init__(self, peers: Peers, scene: Scene, emit: Callable[[RunEvent], None]) -> None:
        self._peers, self._scene, self._emit = peers, scene, emit
        self._pictures: dict[int, asyncio.Task[Blob | None]] = {}
        self._wanted: list[tuple[asyncio.Task[Blob | None], Blob]] = []

    def picture(self, into: Blob, revision: int = 0) -> None:
        """Ask for a picture of a screen, by default the present. `collect` names it in `into`."""
        revision = revision or self._scene.revision
        if revision not in self._pictures:
            request = CaptureRequest(session=self._scene.session, revision=revision)
            self._pictures[revision] = asyncio.create_task(self._capture(request))
        self._wanted.append((self._pictures[revision], into))

    def video(self, into: Blob) -> None:
        request = CaptureRequest(session=self._scene.session, video=True)
        self._wanted.append((asyncio.create_task(self._capture(request)), into))

    def send(self, picture: bytes) -> Blob:
        """A picture that did not come from the device's own album."""
        kinds = {b"\x89P": "image/png", b"\xff\xd8": "image/jpeg"}
        blob = blobs.describe(picture, kinds.get(picture[:2], "image/webp"))
        for chunk in blobs.chunks(blob, picture):
            self._emit(RunEvent(chunk=chunk))
        return blob

    async def collect(self) -> None:
        for capture, into in self._wanted:
            if blob := await capture:
                into.CopyFrom(blob)

    def cancel(self) -> None:
        for capture, _ in self._wanted:
            capture.cancel()

    async def _capture(self, request: CaptureRequest) -> Blob | None:
        # A missing picture must not change a verdict.
        with suppress(Blocked), blocking_errors("Capture"):
            blob = None
            parts = self._peers.device.Capture(request, timeout=DEADLINE, metadata=trace_metadata())
            async for part in parts:
                blob = copy(part.chunk.blob)  # Or it would keep the picture itself in memory.
                self._emit(RunEvent(chunk=part.chunk))
            return blob
        return None
