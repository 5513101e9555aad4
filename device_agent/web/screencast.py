"""Takes each step's picture and the video from Chromium's screencast."""

import base64
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from playwright.async_api import Error

from device_agent.driver import Frame, ScrolledTo
from device_agent.footage import Footage
from device_agent.web.canvas_secrets import CanvasSecrets
from device_agent.web.tab import Interrupted, Json, Tab
from device_agent.web.waiting import Signal
from trodden_core.screens.geometry import Box
from trodden_core.screens.painting import painted_over

_FORMAT = {"format": "jpeg", "quality": 70}
PICTURED_TREES = 16
_FRAME_GAP_SECONDS = 0.1
# How long after a tree was seen an idle browser has drawn it, a busy one, and any.
_DRAWN_SECONDS = 0.016
_LIKELY_SECONDS = 0.15
_CERTAIN_SECONDS = 1.0


@dataclass
class TreeInterval:
    """When the screen showed one tree, by `time.monotonic`."""

    caused: float
    """When the action that led to it began, or its document did. No earlier frame shows it."""
    seen: float
    ended: float = inf
    shot: "_EncodedFrame | None" = None
    """The last frame that was drawn before it ended."""


class _EncodedFrame(NamedTuple):
    time: float
    """When it was drawn, which may be long before it came."""
    encoded: str


class Screencast:
    def __init__(self) -> None:
        self.footage: Footage[_EncodedFrame] = Footage()
        self.drawings = CanvasSecrets()
        self.scrolled_to: ScrolledTo | None = None
        self._newest: _EncodedFrame | None = None
        self._signal = Signal()
        self._pictures_wanted = 0
        self._seen = 0.0
        self._intervals: deque[TreeInterval] = deque(maxlen=PICTURED_TREES)

    async def start(self, tab: Tab) -> None:
        paced = await _can_pace(tab)

        async def receive(event: Json) -> None:
            age = time.time() - event["metadata"].get("timestamp", time.time())
            self._keep(shot := _EncodedFrame(time.monotonic() - max(0, age), event["data"]))
            if paced:  # The browser encodes no frame until the last one is acknowledged.
                await self._signal.until(
                    lambda: self._pictures_wanted or shot.time < self._seen,
                    time.monotonic() + _FRAME_GAP_SECONDS,
                )
            with suppress(Error):
                await tab.cdp.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

        tab.cdp.on("Page.screencastFrame", receive)
        pacing = {"maxFramesInFlight": 1, "sendLastFrame": True} if paced else {}
        await tab.answer(tab.cdp.send("Page.startScreencast", _FORMAT | pacing))

    def begin(self, caused: float) -> TreeInterval:
        """Of a tree that has just been seen. Its frame is fetched before another replaces it."""
        self._seen = time.monotonic()
        self._signal.notify()
        self._intervals.append(TreeInterval(caused, self._seen, shot=self._newest))
        return self._intervals[-1]

    async def keep_scrolled(self, target: Box, since: float) -> None:
        """The page has been scrolled to a target, which is about to be touched."""
        interval = self.begin(since)
        await self._frame_since(since, interval.seen + _CERTAIN_SECONDS)
        interval.ended = time.monotonic()
        self.scrolled_to = ScrolledTo(target.rect(), partial(self.picture, interval))

    async def let_draw(self, interval: TreeInterval) -> None:
        """Before an action, which may otherwise replace a screen that was never drawn."""
        await self._frame_since(interval.seen, interval.seen + _DRAWN_SECONDS)
        await self._frame_since(interval.caused, interval.seen + _LIKELY_SECONDS)

    async def picture(self, interval: TreeInterval) -> Frame | None:
        """None rather than another screen's. No frame comes unless something is drawn anew."""
        self._pictures_wanted += 1
        self._signal.notify()
        try:
            await self._frame_since(interval.caused, interval.seen + _CERTAIN_SECONDS)
            await self._frame_since(interval.seen, interval.seen + _LIKELY_SECONDS)
        finally:
            self._pictures_wanted -= 1
        shot, had_time = interval.shot, interval.ended - interval.seen >= _CERTAIN_SECONDS
        return self._frame(shot) if shot and (shot.time >= interval.caused or had_time) else None

    def recent_frames(self) -> list[Frame]:
        return [Frame(self._frame(shot).image, at) for at, shot in self.footage.cut()]

    def _frame(self, shot: _EncodedFrame) -> Frame:
        image = base64.b64decode(shot.encoded)
        return Frame(painted_over(image, self.drawings.areas(shot.time)), shot.time)

    async def _frame_since(self, moment: float, deadline: float) -> None:
        await self._signal.until(lambda: self._newest and self._newest.time >= moment, deadline)

    def _keep(self, shot: _EncodedFrame) -> None:
        self._newest = shot
        self.footage.add(shot)
        for interval in self._intervals:
            if shot.time <= interval.ended:
                interval.shot = shot
        self._signal.notify()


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
