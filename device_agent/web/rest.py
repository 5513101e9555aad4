"""Tells for how long nothing has been pending that could still change a profile's page."""

import time

from playwright.async_api import Request

from device_agent.driver import Refused
from device_agent.web.profile import Profile
from device_agent.web.tab import Interrupted

_ANSWER_SECONDS = 1.0


class Rest:
    """The page's scripts see neither an import, a picture nor the end of a stream. This does."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._open: dict[Request, float] = {}
        self._answered = 0.0
        profile.context.on("request", self._began)
        profile.context.on("requestfinished", self._ended)
        profile.context.on("requestfailed", self._ended)

    async def seconds(self) -> float:
        """0 in any doubt."""
        tab = self._profile.tab
        documents = list(tab.documents.values())
        if self._may_change():
            return 0
        try:
            rests = [await tab.call(d, "restingMs", seconds=_ANSWER_SECONDS) for d in documents]
        except (Interrupted, Refused):
            return 0
        if self._may_change() or documents != list(tab.documents.values()):
            return 0
        return min(time.monotonic() - self._answered, float(min(rests)) / 1000)

    def _may_change(self) -> bool:
        profile, tab = self._profile, self._profile.tab
        if profile.options.headed or profile.options.watch:  # A person may act.
            return True
        if len(profile.tabs) > 1 or tab.halted or tab.navigations or not profile.is_readable():
            return True
        # The browser does not always tell the end of a request whose page has gone.
        shown = tab.documents[tab.main_frame].began
        self._open = {request: began for request, began in self._open.items() if began >= shown}
        unseen = len(tab.page.frames) != len(tab.documents)
        return bool(self._open) or unseen or any(d.unfollowed for d in tab.documents.values())

    def _began(self, request: Request) -> None:
        self._open[request] = time.monotonic()

    def _ended(self, request: Request) -> None:
        self._open.pop(request, None)
        self._answered = time.monotonic()
