"""Pictures of each step and the last seconds as video, both from one screencast."""

import base64
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import Error

from device_agent.driver import Frame
from device_agent.web.tab import Json, Tab
from device_agent.web.waiting import Signal

_QUALITY = 70
_KEPT_SECONDS = 3
# A change is drawn and sent within this time. With no new frame by then, the last one still holds.
_DRAWING_SECONDS = 0.15


class _Shot(NamedTuple):
    time: float
    encoded: str

    def frame(self) -> Frame:
        return Frame(base64.b64decode(self.encoded), self.time)


class Camera:
    def __init__(self) -> None:
        self.video_seconds = 0
        self._shots: deque[_Shot] = deque()
        self._signal = Signal()

    async def film(self, tab: Tab) -> None:
        async def receive(event: Json) -> None:
            age = time.time() - event["metadata"].get("timestamp", time.time())
            self._keep(_Shot(time.monotonic() - max(0, age), event["data"]))
            with suppress(Error):
                await tab.cdp.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

        tab.cdp.on("Page.screencastFrame", receive)
        await tab.send("Page.startScreencast", format="jpeg", quality=_QUALITY)

    async def picture(self, moment: float) -> Frame | None:
        """The screen as it was drawn for a snapshot taken at this moment."""
        shots = self._shots
        deadline = moment + _DRAWING_SECONDS
        await self._signal.until(lambda: shots and shots[-1].time >= moment, deadline)
        after = next((shot for shot in shots if moment <= shot.time <= deadline), None)
        before = next((shot for shot in reversed(shots) if shot.time < moment), None)
        shot = after or before
        return shot.frame() if shot else None

    def recent_frames(self) -> list[Frame]:
        self._forget(self.video_seconds)
        return [shot.frame() for shot in self._shots] if self.video_seconds else []

    def _keep(self, shot: _Shot) -> None:
        self._shots.append(shot)
        self._forget(max(self.video_seconds, _KEPT_SECONDS))
        self._signal.notify()

    def _forget(self, seconds: float) -> None:
        """The newest frame before the cut stays, since the screen still showed it then."""
        cut = time.monotonic() - seconds
        while len(self._shots) > 1 and self._shots[1].time <= cut:
            self._shots.popleft()
