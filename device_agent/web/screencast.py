"""Takes each step's picture and the last seconds of video from Chromium's screencast."""

import base64
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from playwright.async_api import Error

from device_agent.driver import Frame
from device_agent.web.canvas_secrets import CanvasSecrets
from device_agent.web.tab import Interrupted, Json, Tab
from device_agent.web.waiting import Signal
from trodden_core.screens.painting import painted_over

_FORMAT = {"format": "jpeg", "quality": 70}
_KEPT_SECONDS = 3
_FRAME_GAP_SECONDS = 0.1
# How long a picture waits for a frame that may come, and for one that has to.
_LIKELY_SECONDS = 0.15
_CERTAIN_SECONDS = 1.0


@dataclass
class TreeInterval:
    """When the screen showed one tree, by `time.monotonic`."""

    caused: float
    """When the action that led to it began."""
    seen: float
    ended: float = inf


class _EncodedFrame(NamedTuple):
    time: float
    encoded: str


class Screencast:
    def __init__(self) -> None:
        self.video_seconds = 0
        self.drawings = CanvasSecrets()
        self._frames: deque[_EncodedFrame] = deque()
        self._signal = Signal()
        self._pictures_wanted = 0

    async def start(self, tab: Tab) -> None:
        paced = await _can_pace(tab)

        async def receive(event: Json) -> None:
            age = time.time() - event["metadata"].get("timestamp", time.time())
            self._keep(_EncodedFrame(time.monotonic() - max(0, age), event["data"]))
            if paced:  # The browser encodes no frame until the last one is acknowledged.
                pause = time.monotonic() + _FRAME_GAP_SECONDS
                await self._signal.until(lambda: self._pictures_wanted, pause)
            with suppress(Error):
                await tab.cdp.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

        tab.cdp.on("Page.screencastFrame", receive)
        pacing = {"maxFramesInFlight": 1, "sendLastFrame": True} if paced else {}
        await tab.answer(tab.cdp.send("Page.startScreencast", _FORMAT | pacing))

    async def picture(self, interval: TreeInterval) -> Frame | None:
        """A frame lags the page, and none comes unless something is drawn anew."""
        self._pictures_wanted += 1
        self._signal.notify()
        try:
            await self._frame_since(interval.caused, interval.seen + _CERTAIN_SECONDS)
            await self._frame_since(interval.seen, interval.seen + _LIKELY_SECONDS)
        finally:
            self._pictures_wanted -= 1
        earlier = [shot for shot in self._frames if shot.time <= interval.ended]
        later = [shot for shot in self._frames if shot.time > interval.ended]
        drawn = earlier[-1].time if earlier else -inf
        lagging = later and (
            drawn < interval.caused or later[0].time < interval.seen + _LIKELY_SECONDS
        )
        shot = later[0] if lagging and drawn < interval.seen else next(reversed(earlier), None)
        return self._frame(shot) if shot else None

    def recent_frames(self) -> list[Frame]:
        self._forget(self.video_seconds)
        return list(map(self._frame, self._frames)) if self.video_seconds else []

    def _frame(self, shot: _EncodedFrame) -> Frame:
        image = base64.b64decode(shot.encoded)
        return Frame(painted_over(image, self.drawings.areas(shot.time)), shot.time)

    async def _frame_since(self, moment: float, deadline: float) -> None:
        await self._signal.until(lambda: self._frames and self._frames[-1].time >= moment, deadline)

    def _keep(self, shot: _EncodedFrame) -> None:
        self._frames.append(shot)
        self._forget(max(self.video_seconds, _KEPT_SECONDS))
        self._signal.notify()

    def _forget(self, seconds: float) -> None:
        """The newest frame before the cut stays, since the screen still showed it then."""
        cut = time.monotonic() - seconds
        while len(self._frames) > 1 and self._frames[1].time <= cut:
            self._frames.popleft()


async def screenshot(tab: Tab, scale: float) -> Frame | None:
    """Lossless and of this moment, as no frame of the screencast is."""
    try:
        if scale != 1:  # Only the session that emulates a density can picture it, and is slower.
            return Frame(await tab.answer(tab.page.screenshot(caret="initial")), time.monotonic())
        reply = await tab.send("Page.captureScreenshot", optimizeForSpeed=True)
    except Interrupted:
        return None
    return Frame(base64.b64decode(reply["data"]), time.monotonic())


async def _can_pace(tab: Tab) -> bool:
    """An older browser would drop the newest frame. It ignores this option where others object."""
    try:
        await tab.send("Page.startScreencast", maxFramesInFlight=0)
    except Interrupted:
        return True
    await tab.send("Page.stopScreencast")
    return False
