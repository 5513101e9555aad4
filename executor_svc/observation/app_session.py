"""A session with the app under test: sends actions, and keeps the current screen."""

import asyncio
import time
import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy

from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Limits
from executor_svc.observation.action_history import History, Sent
from executor_svc.observation.screenshot_reader import ScreenshotReader
from executor_svc.observation.traffic import TrafficLog
from executor_svc.peers import DEADLINE, Peers, blocking_errors, call
from trodden_core.cases import baselines
from trodden_core.cases.values import Values
from trodden_core.datamodel.actions import LONGEST_SECONDS
from trodden_core.datamodel.queries import FOCUS, VISIBLE, queries_of
from trodden_core.datamodel.selectors import format_selector, is_node, names_something
from trodden_core.rpc.telemetry import trace_metadata
from trodden_core.screens.geometry import Box
from trodden_core.text.ocr_text import same_name
from trodden_core.v1 import device_pb2, perception_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target
from trodden_core.v1.tree_pb2 import PLATFORM_WEB, Tree

_LAUNCH_SECONDS = 300
_REMEMBERED_SCREENS = 100
_DRIFT = 4


class AppSession:
    def __init__(self, peers: Peers, values: Values, limits: Limits) -> None:
        self.session = ""
        self.revision = 0
        self.tree = Tree()
        self.screen = Screen(blank=True)
        self.earlier: deque[Screen] = deque(maxlen=_REMEMBERED_SCREENS)
        self.trees: deque[Tree] = deque(maxlen=_REMEMBERED_SCREENS)
        """The present one last."""
        self.appeared: list[str] = []
        self.incidents: list[device_pb2.Incident] = []
        self.gestures: list[device_pb2.Gesture] = []
        self.history = History()
        self.traffic = TrafficLog()
        self.dialog_came = (0, 0.0, self.screen)
        """After which action the open dialog came, how many seconds later, and over what screen."""
        self.foreign_app = ""
        self.offline = False
        self.restored = False
        """It was opened with a kept log-in."""
        self.clipboard: str | None = None
        """As it was last read. None if it could not be."""
        self.old_clipboard: str | None = None
        """Before the last step that acted, if an assertion on it was to follow."""
        self.pending = False
        """The last action has set something going that has yet to happen."""
        self.resting = 0.0
        """For how many seconds nothing has been pending that could change the screen, if known."""
        self.reads_whole_lists = False
        self.acted_at = time.monotonic()
        self.action_id = ""
        """Of the last action that was sent."""
        self.captures: list[asyncio.Task[Blob | None]] = []
        """The pictures that have been asked for since then."""
        self._peers, self._values, self._limits = peers, values, limits
        self.ocr = ScreenshotReader(peers, values.redactor, self.screenshot)
        self.plain = self.screen
        """The screen as its tree gave it, without what its pixels show."""
        self._shown: deque[tuple[Screen, Tree]] = deque(maxlen=_REMEMBERED_SCREENS)
        self._lease = uuid.uuid4().hex
        self._queries: set[str] = set()
        self._told: set[str] = set()
        self._standing_in = False

    async def open(
        self,
        device: str,
        app: device_pb2.App,
        files: Mapping[str, Blob],
        login: device_pb2.Login | None = None,
        *,
        extra_profile: bool = False,
    ) -> list[str]:
        """Start the app. Returns the capabilities that the device lacks."""
        secrets = self._values.secrets_beyond(())
        request = device_pb2.OpenRequest(
            device=device,
            app=app,
            lease=self._lease,
            secrets=secrets,
            files={n: blob for n, blob in files.items() if not n.startswith(baselines.PREFIX)},
            timeout_ms=_milliseconds(self._limits.launch or self._limits.settling),
            video_seconds=self._limits.video_seconds,
            watch_requests=self.traffic.watch_requests,
            login=login,
            extra_profile=extra_profile,
        )
        opened = await call(self._peers.device.Open, request, _LAUNCH_SECONDS + self._limits.launch)
        self._told, self.restored = set(secrets), opened.restored
        self.session, self.acted_at = opened.session, time.monotonic()
        self.history.restart()
        self.traffic.restart()
        self.traffic.opened_by = self.history.action
        self._queries.clear()
        await self._take(opened.observation)
        return list(opened.missing_capabilities)

    async def launch_again(self) -> bool:
        """As `open`, but with all that the device holds. Returns whether that was done."""
        self.traffic.restart()
        reply = await self.act(Action(launch_app=Action.LaunchApp(restart=True)), aside=True)
        self.traffic.opened_by = self.history.action
        return reply.delivery == device_pb2.DELIVERY_DELIVERED

    def untold_secrets(self) -> dict[str, str]:
        return self._values.secrets_beyond(self._told)

    async def look(self, wait: float = 0, css: Sequence[str] = (), clipboard: bool = False) -> None:
        """Observe again, waiting up to `wait` seconds for something new."""
        request = device_pb2.ObserveRequest(
            session=self.session,
            revision=self.revision,
            wait_ms=_milliseconds(wait),
            css=css,
            clipboard=clipboard,
            secrets=self.untold_secrets(),
        )
        patience = self._limits.settling + (LONGEST_SECONDS if VISIBLE in css else 0)
        reply = await call(self._peers.device.Observe, request, patience)
        self._told.update(request.secrets)
        if clipboard:
            self.clipboard = reply.clipboard if reply.HasField("clipboard") else None
        await self._take(reply.observation)

    async def query(self, targets: Iterable[Target]) -> None:
        """Has the page resolve their CSS and test ids, on this screen and on all later ones."""
        targets = list(targets)
        asking = (each for each in targets if queries_of(each.selector))
        shown = (self._values.shown_target(each).selector for each in asking)
        new = sorted({css for selector in shown for css in queries_of(selector)} - self._queries)
        if self.screen.platform != PLATFORM_WEB:
            focused = any(is_node(t.selector) and "focused" in t.selector.states for t in targets)
            new = [FOCUS] if focused and FOCUS not in self._queries else []
        if new:
            self._queries.update(new)
            await self.look(css=new)

    async def use_ocr(self, on: bool = True) -> None:
        """From now on, fill each screen's gaps from its pixels, or no longer."""
        self.ocr.on = on
        if not self._standing_in:
            await self._show()

    async def act(
        self,
        action: Action,
        element: Element | None = None,
        to: Element | None = None,
        pictured: bool = False,
        aside: bool = False,
    ) -> device_pb2.ActResponse:
        """`aside` is for an action that is no part of a step, such as closing an advert."""
        if await self._redrawn([each for each in (element, to) if each and each.pixels]):
            detail = "the target has been drawn anew, or elsewhere"
            return device_pb2.ActResponse(delivery=device_pb2.DELIVERY_STALE, detail=detail)
        captures, self.captures, web = self.captures, [], self.screen.platform == PLATFORM_WEB
        if captures and not web:  # Only a browser keeps what it showed.
            await asyncio.wait(captures)
        secrets, self.action_id = self.untold_secrets(), uuid.uuid4().hex
        request = device_pb2.ActRequest(
            session=self.session,
            lease=self._lease,
            action_id=self.action_id,
            revision=self.revision,
            action=action,
            node=None if element is None else element.node,
            to_node=None if to is None else to.node,
            part=element.bounds if element and element.drawn else None,
            to_part=to.bounds if to and to.drawn else None,
            timeout_ms=_milliseconds(self._limits.settling),
            secrets=secrets,
            pictured=pictured or (aside and web),
        )
        wait = self._limits.settling + (0 if web else LONGEST_SECONDS)
        reply = await call(self._peers.device.Act, request, wait)
        self._told.update(secrets)
        if reply.delivery != device_pb2.DELIVERY_STALE:
            self.acted_at = time.monotonic()
        sent = Sent(action, element or Element(), self.screen)
        self.history.acted(sent, reply.observation, aside)
        await self._take(reply.observation)
        return reply

    async def perceive(self, tree: Tree) -> Screen:
        request = perception_pb2.PerceiveRequest(tree=tree)
        return (await call(self._peers.perception.Perceive, request)).screen

    @contextmanager
    def reading(self, screen: Screen, tree: Tree) -> Iterator[None]:
        """Puts a screen that the device never showed as one in the present one's place."""
        present = self.screen, self.tree
        self.screen, self.tree, self._standing_in = screen, tree, True
        try:
            yield
        finally:
            (self.screen, self.tree), self._standing_in = present, False

    async def find(
        self, target: Target, screen: Screen | None = None, *, uploading: bool = False
    ) -> perception_pb2.FindResponse:
        """Raises `StepFailure` for a selector that cannot be used on the present screen."""
        shown = self._values.shown_target(target)
        request = perception_pb2.FindRequest(
            screen=screen or self.screen,
            selector=shown.selector,
            look=target.fingerprint.look,
            fingerprint=shown.fingerprint,
            uploading=uploading,
            tree=self._tree_of(screen or self.screen) if is_node(shown.selector) else None,
        )
        found = await call(self._peers.perception.Find, request)
        if found.problem and screen in (None, self.screen):
            message = f"{format_selector(shown.selector)} cannot be used: {found.problem}"
            raise StepFailure(Cause.BAD_SELECTOR, message)
        return found

    def _tree_of(self, screen: Screen) -> Tree:
        earlier = (tree for shown, tree in reversed(self._shown) if shown is screen)
        return self.tree if screen is self.screen else next(earlier, Tree())

    async def in_dialog(self, target: Target, *, despite_twin: bool = False) -> Target | None:
        """The target with the [dialog] that a person left out, if it fits only in the dialog."""
        if not (self.screen.HasField("dialog") and names_something(target.selector)):
            return None
        if is_node(target.selector):
            return None
        inside = deepcopy(target)
        inside.selector.dialog = True
        as_written, found = await self.find(target), await self.find(inside)
        fits = as_written.elements or as_written.regions or as_written.css_matches
        if fits or (as_written.covered_elements and not despite_twin):
            return None
        return inside if found.elements or found.regions else None

    async def with_selectors(self) -> Screen:
        """The present screen, with the selector of each element and region."""
        request = perception_pb2.DescribeAllRequest(screen=self.screen)
        return (await call(self._peers.perception.DescribeAll, request)).screen

    async def nearest(self, wanted: Target | str) -> list[Target]:
        """What a target or a step's words may have meant on the present screen."""
        request = perception_pb2.NearestRequest(screen=self.screen)
        if isinstance(wanted, str):
            request.words, mentioned = self._values.shown(wanted), wanted
        else:
            request.selector.CopyFrom(self._values.shown_target(wanted).selector)
            if is_node(request.selector):
                request.words = _words_of(self._values.shown_target(wanted).selector)
            mentioned = format_selector(wanted.selector)
        found = (await call(self._peers.perception.Nearest, request)).selectors
        return [self._values.template_target(Target(selector=s), [mentioned]) for s in found]

    async def relocate(self, target: Target) -> perception_pb2.RelocateResponse:
        shown = self._values.shown_target(target)
        request = perception_pb2.RelocateRequest(screen=self.screen, target=shown)
        return await call(self._peers.perception.Relocate, request)

    async def describe(
        self,
        screen: Screen,
        element: int,
        mentioned: list[str],
        positional: bool = False,
        reading: bool = False,
    ) -> Target:
        """The target to record for an element. `mentioned` are the templates that it came from."""
        request = perception_pb2.DescribeRequest(
            screen=screen,
            element=element,
            positional=positional,
            reading=reading,
            anchors=self._values.anchors(mentioned),
        )
        described = await call(self._peers.perception.Describe, request)
        return self._values.template_target(described.target, mentioned)

    async def screenshot(self) -> bytes:
        """The screen now, as PNG or JPEG with secrets covered. Empty if the device gives none."""
        request = device_pb2.CaptureRequest(session=self.session, fresh=True)
        with blocking_errors("Capture"):
            parts = self._peers.device.Capture(request, timeout=DEADLINE, metadata=trace_metadata())
            return b"".join([part.chunk.data async for part in parts])

    async def save_login(self, name: str) -> device_pb2.Login:
        request = device_pb2.SaveLoginRequest(session=self.session, lease=self._lease, id=name)
        return (await call(self._peers.device.SaveLogin, request)).login

    async def close(self) -> list[str]:
        request, self.session = device_pb2.CloseRequest(session=self.session), ""
        return list((await call(self._peers.device.Close, request)).log)

    async def _take(self, observation: device_pb2.Observation) -> None:
        location = observation.tree.location or self.screen.location
        self.history.take(observation, location)
        self.traffic.take(observation.traffic, self.history.earlier)
        self.appeared += observation.appeared
        self.incidents += observation.incidents
        self.gestures += observation.gestures
        self.foreign_app, self.offline = observation.foreign_app, observation.offline
        self.pending, self.reads_whole_lists = observation.pending, observation.reads_whole_lists
        self.resting = observation.resting_ms / 1000
        if observation.HasField("tree"):
            self.tree = observation.tree
            self.trees.append(self.tree)
            self.plain = await self.perceive(observation.tree)
        self.revision = observation.revision
        await self._show()

    async def _show(self) -> None:
        screen = await self.ocr.fill(self.plain)
        if screen is not self.screen:
            if screen.dialog != self.screen.dialog:
                waited = time.monotonic() - self.acted_at
                self.dialog_came = self.history.action, waited, self.screen
            self.earlier.append(self.screen)
            self._shown.append((screen, self.tree))
            self.screen = screen

    async def _redrawn(self, targets: list[Element]) -> bool:
        """The device agent can tell that a node has changed, but not that its pixels have."""
        if targets:
            await self._show()
        return not all(any(_as_drawn(old, new) for new in self.screen.elements) for old in targets)


def _words_of(selector: Selector) -> str:
    return " ".join([selector.text, selector.key, *(each.value for each in selector.patterns)])


def _as_drawn(old: Element, new: Element) -> bool:
    sides = zip(Box.of(old.bounds), Box.of(new.bounds), strict=True)
    texts = [[each.label, each.icon_hint, *each.row[:1]] for each in (old, new)]
    return (
        (old.node, old.role, len(old.row[:1])) == (new.node, new.role, len(new.row[:1]))
        and all(abs(one - other) <= _DRIFT for one, other in sides)
        and all(map(same_name, *texts))
        and (not old.look or old.icon_hint != "" or old.look == new.look)
    )


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000)) if seconds else 0
