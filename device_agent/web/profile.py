"""One case's browser context: tracks its tabs and dialogs, and routes their events."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal

from playwright.async_api import BrowserContext, Dialog, Error, Page

from device_agent.driver import Unreachable
from device_agent.web.browser import Chromium, first_line
from device_agent.web.options import Options
from device_agent.web.page_events import PageEvents
from device_agent.web.screencast import Screencast
from device_agent.web.scripts import conceal_script
from device_agent.web.tab import Interrupted, Tab
from device_agent.web.waiting import Signal
from trodden_core.v1.device_pb2 import Incident

Scheme = Literal["dark", "light"]

_NEW_TAB_SECONDS, _SAMPLE_SECONDS = 5.0, 0.5
_WHOLE_CORE = 0.7
_WARM_UP_PAGE = (
    '<body style="font-family: sans-serif; color: white"><h1>A</h1><p>a <a href=#>b</a></p>'
    '<form style="opacity: 0.001"><label>c <input></label><button>d</button></form>'
)


class Profile:
    def __init__(self, context: BrowserContext, options: Options) -> None:
        self.context = context
        self.options = options
        self.signal = Signal()
        self.screencast = Screencast()
        self.tabs: list[Tab] = []
        self.alive = True
        self.changed = False
        """The screen may differ from the last snapshot."""
        self.press: str | None = None
        """Once a press has arrived: why the page was kept from it, or nothing if it was not."""
        self.new_tab_until = 0.0
        """A tab is opening, and is waited for until then."""
        self.secrets: Sequence[str] = ()
        self._concealed: dict[Tab, Sequence[str]] = {}
        self._following: set[asyncio.Task[None]] = set()
        self._events: PageEvents | None = None
        self._dialogs: dict[Page | None, Dialog] = {}
        self._emulated: dict[str, dict[str, Any]] = {}
        self._scheme: Scheme | None = None
        self._follow: Callable[[Tab], None] = lambda _: None

    @classmethod
    async def open(cls, chromium: Chromium, options: Options) -> "Profile":
        try:
            profile = cls(await chromium.new_context(options), options)
            await profile._add_tab(await profile.context.new_page())
            await profile._warm_up()
        except (Error, Interrupted) as error:
            raise Unreachable(f"The browser opened no page: {first_line(error)}") from error
        profile.context.on("page", profile._tab_opened)
        profile.context.on("dialog", profile._dialog_opened)
        profile.context.on("close", profile._closed)
        return profile

    def report_to(self, events: PageEvents) -> None:
        self._events = events
        self.context.on("console", events.console)
        self.context.on("weberror", events.script_failed)
        self.context.on("requestfailed", events.request_failed)

    def on_each_tab(self, follow: Callable[[Tab], None]) -> None:
        """Calls it for those that are open, and for later ones before they send anything."""
        self._follow = follow
        for tab in self.tabs:
            follow(tab)

    @property
    def tab(self) -> Tab:
        """The newest tab that is open."""
        if not self.alive:
            raise Unreachable("The browser has gone. It is started again for the next case.")
        return self.tabs[-1]

    def is_readable(self) -> bool:
        """No page and no tab is on its way, or none will come."""
        tab = self.tab
        opening = time.monotonic() < self.new_tab_until
        return tab.halted or (not opening and tab.ready_document(tab.main_frame) is not None)

    async def probe(self) -> None:
        """No event tells that Playwright's own process has died."""
        try:
            await self.context.cookies()
        except Error:
            self.alive = False

    async def is_starved(self) -> bool:
        """Whether a page is at work but gets only a part of a core, as on a busy machine."""
        assert self.context.browser
        cdp = await self.context.browser.new_browser_cdp_session()

        async def cpu_seconds() -> dict[int, float]:
            processes = (await cdp.send("SystemInfo.getProcessInfo"))["processInfo"]
            return {each["id"]: each["cpuTime"] for each in processes if each["type"] == "renderer"}

        before, began = await cpu_seconds(), time.monotonic()
        await asyncio.sleep(_SAMPLE_SECONDS)
        used = [seconds - before.get(id_, 0) for id_, seconds in (await cpu_seconds()).items()]
        share = max(used, default=0) / (time.monotonic() - began)
        await cdp.detach()
        return 0 < share < _WHOLE_CORE

    async def conceal(self) -> None:
        """Pass new secrets on to every tab, since all are recorded."""
        for tab in list(self.tabs):
            await self._conceal_in(tab)

    async def _conceal_in(self, tab: Tab) -> None:
        if self._concealed.get(tab, ()) != self.secrets and not tab.halted:
            self._concealed[tab] = self.secrets
            self.screencast.drawings.conceal(self.secrets)
            with suppress(Interrupted):
                await tab.send(
                    "Page.addScriptToEvaluateOnNewDocument",
                    source=conceal_script(self.secrets),
                    worldName="trodden",
                    runImmediately=True,
                )

    async def emulate(self, method: str, **params: Any) -> None:
        """Sends a DevTools command to the tabs that are open, and to later ones."""
        for tab in list(self.tabs):
            await tab.send(method, **params)
        self._emulated[method] = params

    async def emulate_scheme(self, scheme: Scheme) -> None:
        """Through Playwright, which would put its own back."""
        self._scheme = scheme
        for tab in list(self.tabs):
            await tab.answer(tab.page.emulate_media(color_scheme=scheme))

    async def resize(self, width: int, height: int) -> None:
        tab = self.tab
        await self._set_window(tab, "normal")
        await tab.answer(tab.page.set_viewport_size({"width": width, "height": height}))
        await self._set_window(tab, "minimized")

    async def close(self) -> None:
        self.alive = False
        with suppress(Error):
            await self.context.close()

    async def _warm_up(self) -> None:
        """Fonts, the cookie store and the page scripts are slow the first time they are used."""
        tab = self.tab
        await tab.send("Page.setDocumentContent", frameId=tab.main_frame, html=_WARM_UP_PAGE)
        await tab.call(tab.documents[tab.main_frame], "observe", 0, False)
        await self.context.cookies()

    async def _add_tab(self, page: Page) -> None:
        tab = Tab(page, await self.context.new_cdp_session(page), self.signal, self._receive)
        tab.dialog = self._dialogs.pop(page, None)
        self.tabs.append(tab)
        page.on("close", lambda _: self._tab_closed(tab))
        page.on("crash", lambda _: self._tab_crashed(tab))
        self._follow(tab)
        await tab.attach()
        for method, params in self._emulated.items():
            await tab.send(method, **params)
        if self._scheme:
            await tab.answer(page.emulate_media(color_scheme=self._scheme))
        await self._conceal_in(tab)
        await self.screencast.start(tab)
        await self._set_window(tab, "minimized")

    async def _set_window(self, tab: Tab, state: str) -> None:
        """Even a headless browser draws its tabs and spinner, which is costly.

        Minimising stops that, while a page that is being recorded goes on as if in front.
        """
        if not self.options.headed:
            with suppress(Interrupted):
                window = (await tab.send("Browser.getWindowForTarget"))["windowId"]
                await tab.send(
                    "Browser.setWindowBounds", windowId=window, bounds={"windowState": state}
                )

    async def _tab_opened(self, page: Page) -> None:
        self.new_tab_until = time.monotonic() + _NEW_TAB_SECONDS
        with suppress(Error, Interrupted):
            await self._add_tab(page)
        self.new_tab_until = 0
        self._receive(["changed"])

    def _tab_closed(self, tab: Tab) -> None:
        if len(self.tabs) > 1:
            self.tabs.remove(tab)
        self._receive(["changed"])

    def _tab_crashed(self, tab: Tab) -> None:
        tab.crashed = True
        if self._events:
            self._events.incident(Incident.KIND_CRASH, "the page crashed")
        self._receive(["changed"])

    def _dialog_opened(self, dialog: Dialog) -> None:
        if tab := next((tab for tab in self.tabs if tab.page is dialog.page), None):
            tab.dialog = dialog
        else:
            self._dialogs[dialog.page] = dialog
        self._receive(["changed"])

    def _closed(self, _: BrowserContext) -> None:
        self.alive = False
        self._receive(["changed"])

    def _note_drawn(self, texts: list[str]) -> None:
        """The message does not tell which tab it came from."""
        drawings = self.screencast.drawings
        for tab in self.tabs if drawings.show_a_secret(texts) else ():
            if (document := tab.documents.get(tab.main_frame)) and drawings.expose(document.serial):
                self._following.add(asyncio.create_task(_follow_drawings(tab, document.serial)))

    def _receive(self, message: list[Any]) -> None:
        match message:
            case ["drawn", list(texts)]:
                self._note_drawn(list(map(str, texts)))
                return
            case ["drawings", int(document), list(areas)]:
                self.screencast.drawings.report(document, list(map(tuple, areas)))
                return
            case ["pressed", str(obstacle)]:
                self.press = obstacle
            case ["window"]:
                self.new_tab_until = time.monotonic() + _NEW_TAB_SECONDS
            case ["trace", str(kind), dict(facts)] if self._events:
                self._events.receive(kind, facts)
        self.changed |= message[:2] != ["trace", "state"]
        self.signal.notify()


async def _follow_drawings(tab: Tab, document: int) -> None:
    with suppress(Interrupted):
        await tab.send("Runtime.evaluate", expression=f"__troddenFollow({document})")
