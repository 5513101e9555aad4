"""Performs an action on a web page, with real pointer and keyboard events."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from playwright.async_api import FileChooser

from device_agent.driver import VECTORS, Refused, ReplyLost, TargetMoved
from device_agent.web.pointer import Finger, Mouse, Point, Pointer
from device_agent.web.profile import Profile
from device_agent.web.site import Site
from device_agent.web.tab import Document, Interrupted
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.keys import Chord
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action

_LONG_PRESS_SECONDS = 0.8
_DRAG_HOLD_SECONDS = 0.35
_PRESS_ARRIVES_SECONDS = 1.0
_CHOOSER_SECONDS = 3.0
_KEY_NAMES = {"ctrl": "Control", "pageup": "PageUp", "pagedown": "PageDown"} | {
    way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")
}


@dataclass(frozen=True)
class Target:
    """A node of a document. Handle 0 is the document itself."""

    document: Document
    handle: int = 0
    spot: tuple[float, float] | None = None
    """Where to touch it, as shares of its width and height, if not anywhere."""


@dataclass(frozen=True)
class _Aim:
    point: Point
    width: float
    height: float
    follows: str
    """The one kind of pointer that the widget there listens to, if it is particular."""


class PageActions:
    """One action. It knows whether anything was sent, which decides what a failure means."""

    def __init__(self, profile: Profile, site: Site, files: Mapping[str, Path]) -> None:
        self._profile = profile
        self._tab = profile.tab
        self._site = site
        self._files = files
        self._sent = False

    async def run(self, action: Action, target: Target, to: Target | None) -> None:
        goes_to_focus = has_trait(action, Trait.EDITS_TEXT)
        if has_trait(action, Trait.NEEDS_TARGET) and not (target.handle or goes_to_focus):
            raise Refused(f"{action.WhichOneof('kind')} needs a target")
        try:
            await self._dispatch(action, target, to)
        except Interrupted as error:
            if not self._sent:
                raise TargetMoved(f"the page changed first: {error}") from error
            # The action's own effect may be what keeps the answer back.
            left = self._tab.ready_document(target.document.frame) is not target.document
            closed = self._tab.page.is_closed() and self._tab not in self._profile.tabs
            if not (self._tab.dialog or closed or (left and not self._tab.halted)):
                raise ReplyLost(str(error)) from error

    async def _dispatch(self, action: Action, target: Target, to: Target | None) -> None:
        match action.WhichOneof("kind"):
            case "tap":
                await self._press(target)
            case "long_press":
                await self._press(target, _LONG_PRESS_SECONDS)
            case "input_text":
                await self._type(target, action.input_text.text, action.input_text.clear_first)
            case "clear_text":
                await self._type(target, "", clear=True)
            case "select":
                await self._command(target, "selectOption", target.handle, action.select.option)
            case "press_key":
                await self._press_key(target, action.press_key.key)
            case "swipe":
                await self._swipe(target, *_vector(action.swipe.direction))
            case "scroll" if action.scroll.through:
                await self._command(target, "readLists")
            case "scroll":
                vector = _vector(action.scroll.direction)
                await self._command(target, "scrollPage", target.handle, *vector)
            case "scroll_to":
                await self._command(target, "scrollToNode", target.handle)
            case "drag":
                await self._drag(target, to)
            case "upload":
                await self._upload(target, action.upload.file)
            case "back":
                await self._back(target)
            case "refresh":
                self._navigate("Page.reload")
            case "rotate":
                await self._rotate(target, action.rotate.landscape)
            case "open_link":
                await self._open(target, action.open_link.url)
            case "hide_keyboard":
                await self._command(target, "blur")
            case other:
                raise Refused(f"a browser cannot {other or 'do nothing'}")

    async def _query(self, target: Target, function: str, *args: object) -> Any:
        return await self._tab.call(target.document, function, *args)

    async def _command(self, target: Target, function: str, *args: object) -> Any:
        self._sent = True
        return await self._query(target, function, *args)

    async def _aim(self, target: Target, **options: object) -> _Aim | None:
        """None if the page has dealt with the press by itself."""
        found = await self._query(target, "aim", target.handle, options | {"spot": target.spot})
        if found is None:
            return None
        point, document = {"x": found["x"], "y": found["y"]}, target.document
        try:
            while document.owner:
                document, frame = document.owner
                point = await self._tab.call(document, "throughFrame", frame, point)
                await self._tab.call(document, "beginAction")
        except TargetMoved:
            if "scroll" in options:
                raise
            # A frame cannot see that the page around it has scrolled it away.
            return await self._aim(target, **options, scroll="always")
        return _Aim(Point(**point), found["width"], found["height"], found["follows"])

    def _pointer(self, preferred: str = "") -> Pointer:
        touch = self._profile.options.touch and preferred != "mouse"
        return Finger(self._tab) if touch else Mouse(self._tab)

    async def _press(self, target: Target, hold: float = 0) -> None:
        profile, tab = self._profile, self._tab
        if (aim := await self._aim(target, guard=True)) is None:
            return
        profile.press, self._sent = None, True
        if hold:
            pointer = self._pointer(aim.follows)
            await pointer.down(aim.point)
            await asyncio.sleep(hold)
            await pointer.up()
        else:
            await self._pointer().tap(aim.point)
        await profile.signal.until(
            lambda: profile.press is not None or tab.halted or tab.navigations,
            time.monotonic() + _PRESS_ARRIVES_SECONDS,
        )
        if profile.press:
            raise TargetMoved(profile.press)

    async def _type(self, target: Target, text: str, clear: bool) -> None:
        tab, keyboard = self._tab, self._tab.page.keyboard
        secret = any(each in text for each in self._profile.secrets)
        options = {"replace": clear, "secret": secret}
        method = await self._query(target, "beginTyping", target.handle, text, options)
        self._sent = True
        if method == "delete":
            await tab.answer(keyboard.press("Backspace"))
        elif method == "keys":
            # As keys, a line break would submit the form and a tab would leave the field.
            head, tail = _split_for_keys(text)
            if head:
                await tab.send("Input.insertText", text=head)
            await tab.answer(keyboard.type(tail))
            if not tail or not tail[-1].isascii():  # An input method's keys have no names.
                for kind in ("rawKeyDown", "keyUp"):
                    await tab.send(
                        "Input.dispatchKeyEvent",
                        type=kind,
                        key="Process",
                        windowsVirtualKeyCode=229,
                    )
        elif method == "insert":
            await tab.send("Input.insertText", text=text)

    async def _press_key(self, target: Target, key: str) -> None:
        chord = _playwright_chord(key)
        await self._query(target, "focusOn" if target.handle else "beginAction", target.handle)
        self._sent = True
        await self._tab.answer(self._tab.page.keyboard.press(chord))

    async def _swipe(self, target: Target, right: int, down: int) -> None:
        screen = await self._tab.call(self._main(), "aimAtScreen")
        middle = Point(screen["x"], screen["y"])
        whole = _Aim(middle, screen["width"], screen["height"], screen["follows"])
        aim = (await self._aim(target, spread=True) if target.handle else None) or whole
        (x, y), dx, dy = aim.point, right * aim.width * 0.35, down * aim.height * 0.35
        # Over a small target the finger goes on past its edge, or it would be no swipe.
        end = Point(
            min(max(x + right * max(abs(dx), 100), 1), whole.width - 1),
            min(max(y + down * max(abs(dy), 100), 1), whole.height - 1),
        )
        pointer, start = self._pointer(aim.follows), Point(x - dx, y - dy)
        self._sent = True
        await pointer.down(start)
        for point in start.towards(end):
            await pointer.move(point)
        await pointer.up()
        await self._tab.call(self._main(), "scrollEnded")

    async def _drag(self, target: Target, to: Target | None) -> None:
        if to is None:
            raise Refused("drag needs an element to end on")
        await self._aim(to, spread=True)
        start = await self._aim(target, spread=True)
        assert start
        # A mouse drags more kinds of widget than a finger, which scrolls the page instead.
        pointer = self._pointer(start.follows or "mouse")
        self._sent = True
        await pointer.down(start.point)
        try:
            if isinstance(pointer, Finger):
                await asyncio.sleep(_DRAG_HOLD_SECONDS)
            end = await self._aim(to, spread=True)
            assert end
            for point in (*start.point.towards(end.point), end.point):
                await pointer.move(point)
        except TargetMoved as error:
            raise ReplyLost(f"the drag began, but {error}") from error
        finally:
            await pointer.up()

    async def _upload(self, target: Target, name: str) -> None:
        if name not in self._files:
            raise Refused(f"the file {name} was not sent with the case")
        page, signal = self._tab.page, self._profile.signal
        choosers: list[FileChooser] = []

        def opened(chooser: FileChooser) -> None:
            choosers.append(chooser)
            signal.notify()

        page.on("filechooser", opened)
        try:
            await self._tab.answer(page.title())  # Playwright is listening once this is answered.
            if not await self._command(target, "openChooser", target.handle):
                await self._press(target)
            if not await signal.until(lambda: choosers, time.monotonic() + _CHOOSER_SECONDS):
                raise ReplyLost("the target was tapped, and asked for no file")
        finally:
            page.remove_listener("filechooser", opened)
        await self._query(target, "beginAction")
        await self._tab.answer(choosers[0].set_files(self._files[name]))

    async def _back(self, target: Target) -> None:
        history = await self._tab.send("Page.getNavigationHistory")
        earlier = history["entries"][: history["currentIndex"]]
        if earlier and earlier[-1]["url"] != "about:blank":
            await self._begin(target)
            self._navigate("Page.navigateToHistoryEntry", entryId=earlier[-1]["id"])
        elif len(self._profile.tabs) > 1:
            self._sent = True
            await self._tab.answer(self._tab.page.close())
        else:
            raise Refused("there is no page to go back to")

    async def _open(self, target: Target, link: str) -> None:
        url = urljoin(self._site.address, link)
        if urlsplit(url).scheme not in ("http", "https", urlsplit(self._site.address).scheme):
            raise Refused(f"{link} is no web address")
        if refusal := self._site.allowed_hosts.refusal(url):
            raise Refused(refusal)
        await self._begin(target)
        self._navigate("Page.navigate", url=url)

    async def _begin(self, target: Target) -> None:
        """A navigation within the document is answered by the page's scripts."""
        if self._tab.ready_document(target.document.frame) and not self._tab.halted:
            await self._query(target, "beginAction")

    def _navigate(self, method: str, **params: object) -> None:
        self._sent = True
        self._tab.navigate(method, **params)

    async def _rotate(self, target: Target, landscape: bool) -> None:
        options = self._profile.options
        short, long = sorted((options.width, options.height))
        width, height = (long, short) if landscape else (short, long)
        self._sent = True
        await self._profile.resize(width, height)
        await self._query(target, "resized")

    def _main(self) -> Document:
        if document := self._tab.ready_document(self._tab.main_frame):
            return document
        raise Interrupted("another page is loading")


def _vector(direction: action_pb2.Direction.ValueType) -> tuple[int, int]:
    if direction not in VECTORS:
        raise Refused("a direction is needed")
    return VECTORS[direction]


def _playwright_chord(written: str) -> str:
    try:
        chord = Chord.parse(written)
    except ValueError as error:
        raise Refused(str(error)) from None
    # Named by its place, a key gives the character that it does with Shift held.
    key = chord.key
    if len(key) == 1 and key.isalnum():
        key = f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"
    return "+".join(
        _KEY_NAMES.get(each, each[0].upper() + each[1:]) for each in (*chord.modifiers, key)
    )


def _split_for_keys(text: str) -> tuple[str, str]:
    """The part to insert at once, and the rest to type. Only the end of a long text is typed."""
    cut = max(len(text) - 64, *(text.rfind(char) + 1 for char in "\n\r\t"))
    return text[:cut], text[cut:]
