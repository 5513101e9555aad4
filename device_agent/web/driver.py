"""The web driver: launches, observes and operates one app in one browser profile."""

import math
import time
from collections import deque
from collections.abc import Sequence

from playwright.async_api import Error

from device_agent.driver import (
    Frame,
    Launch,
    Refused,
    ScrolledTo,
    Snapshot,
    TargetMoved,
    Unreachable,
)
from device_agent.web import logins
from device_agent.web.actions import PageActions
from device_agent.web.dialogs import NativeDialog
from device_agent.web.gestures import Gestures
from device_agent.web.network import Network
from device_agent.web.page_events import PageEvents
from device_agent.web.page_input import Target
from device_agent.web.profile import Profile
from device_agent.web.rest import Rest
from device_agent.web.screencast import PICTURED_TREES, TreeInterval, screenshot
from device_agent.web.site import Site
from device_agent.web.state import BrowserState
from device_agent.web.tab import Document, Interrupted, Tab
from device_agent.web.tree_reader import TreeReader
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.screens.geometry import Box
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Incident, Login
from trodden_core.v1.tree_pb2 import PLATFORM_WEB, Node, Tree

_STARVED_SECONDS = 40.0
"""How much longer a page may take to answer on a busy machine."""


class WebDriver:
    def __init__(self, profile: Profile, site: Site, launch: Launch) -> None:
        self.missing_capabilities: Sequence[str] = []
        self._profile = profile
        self._site = site
        self._launch = launch
        self._events = PageEvents(site)
        self._reader = TreeReader(site, profile.signal)
        self._state = BrowserState(profile, site)
        self._tree: Tree | None = None
        self._dialog: NativeDialog | None = None
        self._typed: set[str] = set()
        self._filling = ""
        self._intervals: deque[tuple[Tree, TreeInterval]] = deque(maxlen=PICTURED_TREES)
        self._acted = time.monotonic()
        self._pictured = True
        """A picture of the screen after the last action will be asked for."""
        self._gestures = Gestures(profile, site, self._reader) if profile.options.watch else None
        self._untouched = True
        """No step has changed the browser's own state."""
        self._rest = Rest(profile)
        self._waited_in_vain = False
        self.network = Network(profile, self._events, launch.watch_requests)
        profile.report_to(self._events)
        profile.screencast.footage.seconds = launch.video_seconds

    @property
    def scrolled_to(self) -> ScrolledTo | None:
        return self._profile.screencast.scrolled_to

    async def open(self) -> None:
        """Returns when the app's server has answered. The page loads while it is first observed."""
        self.missing_capabilities = await self._set_up()
        if self._launch.login:
            self._filling = await logins.restore(
                self._profile, self._launch.login, self._site.address
            )
        self.conceal(self._launch.secrets)
        await self._profile.conceal()
        tab, address = self._profile.tab, self._site.address
        tab.expect_navigation(tab.main_frame)
        try:
            reply = await tab.send("Page.navigate", self._launch.timeout, url=address)
            problem = reply.get("errorText", "")
        except Interrupted:
            problem = "" if self._profile.tab.dialog else f"no answer in {self._launch.timeout:g} s"
        if problem and "ERR_HTTP_RESPONSE_CODE_FAILURE" not in problem:
            raise Unreachable(
                f"{address} cannot be reached ({problem}). Start the app, or give its address "
                "with --app."
            )

    async def observe(self, timeout: float, pictured: bool = False) -> Snapshot:
        await self._profile.conceal()
        tree, before = await self._settled_tree(time.monotonic() + timeout), self._tree
        if self._filling and not tree.loading:
            await logins.stop_filling(self._profile, self._filling)
            self._filling = ""
        if before is not None and tree is not before and tree == before:
            tree = before
        self._pictured |= pictured
        self._begin_interval(tree)
        self._tree = tree
        appeared, tab = self._events.take_appeared(before), self._profile.tab
        navigating, document = tab.main_frame in tab.navigations, tab.documents.get(tab.main_frame)
        trace = self._events.take_trace([origin for _, origin in appeared], navigating)
        if document and document.began > self._acted:  # All of a page that the action loaded.
            trace.background = False
        # Asking costs a call to each frame, which a step that goes well never needs.
        asks, self._waited_in_vain = self._waited_in_vain and tree is before, False
        resting = await self._rest.seconds() if asks and not self.network.downloading else 0
        return Snapshot(
            tree,
            [text for text, _ in appeared],
            self._events.take_incidents(),
            self._site.foreign_host(self._reader.url),
            self._reader.offline,
            (self._reader.pending and not tab.halted) or self.network.downloading > 0,
            trace,
            self._gestures.take() if self._gestures else (),
            await self.network.take_traffic(),
            resting=resting,
        )

    async def wait_for_change(self, timeout: float) -> None:
        profile, deadline = self._profile, time.monotonic() + timeout
        self._waited_in_vain = not await profile.signal.until(lambda: profile.changed, deadline)

    async def perform(self, action: Action, node: Node | None, to: Node | None) -> str | None:
        profile = self._profile
        await profile.conceal()
        if self._intervals and self._pictured:
            await profile.screencast.let_draw(self._intervals[-1][1])
        tab = profile.tab
        profile.screencast.footage.note_action()
        profile.screencast.scrolled_to, self._pictured = None, False
        profile.changed, self._acted = True, time.monotonic()
        tab.action = self._events.begin_action()
        self._end_interval()
        self._typed.add(action.input_text.text or action.select.option)
        if has_trait(action, Trait.WRITTEN_ONLY) or action.HasField("rotate"):
            self._untouched = False
        if has_trait(action, Trait.WRITTEN_ONLY) and not tab.halted:
            await self._state.change(action)
        elif tab.dialog:
            if self._dialog is None or self._dialog.dialog is not tab.dialog:
                raise TargetMoved(f"the dialog “{tab.dialog.message}” has opened")
            await self._dialog.perform(tab, action, node)
        elif tab.halted:
            raise Refused("the page has crashed" if tab.crashed else "the page has closed itself")
        else:
            leaving = has_trait(action, Trait.NAVIGATES)
            target = self._target(tab, node) if node and not leaving else self._page(tab, leaving)
            end = self._target(tab, to) if to else None
            actions = PageActions(profile, self._site, self._launch.files)
            return await actions.run(action, target, end)
        return None

    def conceal(self, secrets: Sequence[str]) -> None:
        self._profile.secrets = sorted({*self._profile.secrets, *filter(None, secrets)}) or ()

    def query(self, css: Sequence[str]) -> None:
        self._reader.css = list(dict.fromkeys([*self._reader.css, *css]))

    async def picture(self, tree: Tree) -> Frame | None:
        intervals = (interval for each, interval in reversed(self._intervals) if each is tree)
        interval = next(intervals, None)
        return await self._profile.screencast.picture(interval) if interval else None

    async def screenshot(self) -> Frame | None:
        await self._profile.conceal()
        return await screenshot(self._profile.tab, self._profile.options.scale)

    async def recent_frames(self) -> Sequence[Frame]:
        return self._profile.screencast.recent_frames()

    async def login(self) -> Login:
        untouched = self._untouched and not self.network.intercepted
        return await logins.save(self._profile, self._launch.timeout, untouched=untouched)

    async def clipboard(self) -> str:
        return await self._state.read_clipboard()

    async def close(self) -> Sequence[str]:
        await self._state.close()
        await self._profile.close()
        # What a person has typed may be a password that nobody knows to hide.
        lines = [] if self._gestures else list(self._events.log)
        for text in sorted(self._typed, key=len, reverse=True):
            if len(text) > 2:
                lines = [line.replace(text, "[typed]") for line in lines]
        return lines

    async def _set_up(self) -> list[str]:
        app, missing = self._launch.app, []
        if app.keep_data or app.keep_running or app.keep_permissions:
            missing.append("A browser keeps nothing between cases: each has a fresh profile.")
        if app.install or app.activity:
            missing.append("A web app has nothing to install and no activity.")
        for permission in app.grant:
            try:
                await self._profile.context.grant_permissions([permission])
            except Error:
                missing.append(f"The browser has no permission named {permission}.")
        return missing

    async def _settled_tree(self, deadline: float) -> Tree:
        profile = self._profile
        while True:
            await profile.signal.until(profile.is_readable, min(deadline, profile.new_tab_until))
            await profile.signal.until(profile.is_readable, deadline)
            tab, profile.changed = profile.tab, False
            tab.action = self._events.action
            if tab.dialog:
                if self._dialog is None or self._dialog.dialog is not tab.dialog:
                    self._dialog = NativeDialog(tab.dialog, self._tree or self._blank())
                return self._dialog.tree
            if tab.halted:
                # A dying browser takes its pages with it before it is known to be gone.
                await profile.signal.until(lambda: not profile.alive, time.monotonic() + 0.5)
                if tab is profile.tab:
                    return self._blank()
            elif not profile.is_readable():
                return self._still_loading()
            elif tree := await self._read(tab, deadline):
                return tree

    async def _read(self, tab: Tab, deadline: float) -> Tree | None:
        """None if the page moved on meanwhile, and has to be read again."""
        profile, document = self._profile, tab.documents[tab.main_frame]

        def moved_on() -> bool:
            current = profile.tab.ready_document(tab.main_frame)
            return tab.halted or current is not document or not profile.is_readable()

        try:
            tree = await self._reader.read(tab, document, deadline)
        except Interrupted:
            if await profile.signal.until(moved_on, time.monotonic() + 0.1):
                return None
            await profile.probe()
            if time.monotonic() < deadline or not profile.alive:
                return None
            if time.monotonic() < deadline + _STARVED_SECONDS and await profile.is_starved():
                return None
            self._events.incident(Incident.KIND_NOT_RESPONDING, "the page is frozen")
            return self._still_loading()
        if moved_on():
            return None if time.monotonic() < deadline or tab.halted else self._still_loading()
        if self._tree is None:
            self._site.moved_to(self._reader.url)
        return tree

    def _begin_interval(self, tree: Tree) -> None:
        """After an action also for the same tree, since pixels change where no node does."""
        tab = self._profile.tab
        document = tab.documents.get(tab.main_frame)
        caused = max(self._acted, document.began if document else 0)
        if tree is self._tree:
            if (last := self._intervals[-1][1]).ended == math.inf:
                return
            caused = last.caused
        self._end_interval()
        self._intervals.append((tree, self._profile.screencast.begin(caused)))

    def _end_interval(self) -> None:
        if self._intervals:
            interval = self._intervals[-1][1]
            interval.ended = min(interval.ended, time.monotonic())

    def _blank(self) -> Tree:
        options = self._profile.options
        return Tree(
            platform=PLATFORM_WEB, width=options.width, height=options.height, whole_page=True
        )

    def _still_loading(self) -> Tree:
        """The browser answers nothing about a page while the next one is on its way."""
        tree = self._blank()
        if self._tree and not (self._dialog and self._tree is self._dialog.tree):
            tree.CopyFrom(self._tree)
        tree.loading = True
        return tree

    def _target(self, tab: Tab, node: Node) -> Target:
        document, handle = self._reader.resolve(node.handle)
        if document is None or tab.ready_document(document.frame) is not document:
            raise TargetMoved("the target's page has gone")
        if tab.main_frame in tab.navigations:
            raise TargetMoved("another page is loading")
        return Target(document, handle, _spot(node) if node.HasField("part") else None)

    def _page(self, tab: Tab, leaving: bool) -> Target:
        if document := tab.ready_document(tab.main_frame):
            return Target(document)
        if leaving:
            return Target(Document("", tab.main_frame))
        raise TargetMoved("another page is loading")


def _spot(node: Node) -> tuple[float, float]:
    whole, part = Box.of(node.bounds), Box.of(node.part)
    if not whole.has_centre_of(part):
        raise Refused("the part to touch lies outside its node")
    x, y = (part.left + part.right) / 2, (part.top + part.bottom) / 2
    return (x - whole.left) / whole.width, (y - whole.top) / whole.height
