"""Performs an action on a web page, with real pointer and keyboard events."""

import asyncio
import time
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.async_api import FileChooser

from device_agent.driver import VECTORS, Refused, ReplyLost, TargetMoved, chord_of, replaced
from device_agent.web.choosing import Choosing
from device_agent.web.date_fields import enter_date
from device_agent.web.page_input import Aim, PageInput, Target
from device_agent.web.pointer import Finger, Point
from device_agent.web.profile import Profile
from device_agent.web.site import Site
from device_agent.web.sliders import Sliding
from device_agent.web.tab import Document, Interrupted
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.text.written_dates import moments
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action

_SWIPE_REST_SECONDS = 0.1
_DRAG_HOLD_SECONDS = 0.35
_CHOOSER_SECONDS = 3.0


class PageActions:
    """One action."""

    def __init__(self, profile: Profile, site: Site, files: Mapping[str, Path]) -> None:
        self._profile = profile
        self._tab = profile.tab
        self._site = site
        self._files = files
        self._input = PageInput(profile)

    async def run(self, action: Action, target: Target, to: Target | None) -> str | None:
        """Returns what a drawn select shows after a choice."""
        goes_to_focus = has_trait(action, Trait.EDITS_TEXT)
        if has_trait(action, Trait.NEEDS_TARGET) and not (target.handle or goes_to_focus):
            raise Refused(f"{action.WhichOneof('kind')} needs a target")
        try:
            return await self._dispatch(action, target, to)
        except Interrupted as error:
            if not self._input.sent:
                raise TargetMoved(f"the page changed first: {error}") from error
            # The action's own effect may be what keeps the answer back.
            left = self._tab.ready_document(target.document.frame) is not target.document
            closed = self._tab.page.is_closed() and self._tab not in self._profile.tabs
            if not (self._tab.dialog or closed or (left and not self._tab.halted)):
                raise ReplyLost(str(error)) from error
        return None

    async def _dispatch(self, action: Action, target: Target, to: Target | None) -> str | None:
        match action.WhichOneof("kind"):
            case "tap" | "long_press" | "double_tap" | "right_click" as kind:
                await self._input.press(target, kind)
            case "tap_outside":
                point = Point(**await self._tab.call(self._main(), "aimOutside"))
                self._input.sent = True
                await self._input.pointer().tap(point)
            case "hover":
                await self._input.hover(target)
            case "input_text" if self._is_a_date(action.input_text):
                await enter_date(self._input, target, action.input_text.text)
            case "input_text":
                typing = action.input_text
                await self._input.type(target, typing.text, typing.clear_first)
            case "clear_text":
                await self._input.type(target, "")
            case "replace_text":
                await self._replace(target, action.replace_text)
            case "select":
                return await Choosing(self._input, target, action.select).run()
            case "set_slider":
                await Sliding(self._input, target, action.set_slider.value).run()
            case "press_key":
                chord = chord_of(action)
                await self._input.query(
                    target, "focusOn" if target.handle else "beginAction", target.handle
                )
                await self._input.key(chord.key, chord.modifiers)
            case "swipe":
                await self._swipe(target, *_vector(action.swipe.direction))
            case "scroll" if action.scroll.through:
                await self._input.command(target, "readLists")
            case "scroll":
                vector = _vector(action.scroll.direction)
                await self._input.command(target, "scrollPage", target.handle, *vector)
            case "scroll_to":
                await self._input.command(target, "scrollToNode", target.handle)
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
                await self._input.command(target, "blur")
            case other:
                raise Refused(f"a browser cannot {other or 'do nothing'}")
        return None

    def _is_a_date(self, typing: Action.InputText) -> bool:
        """A secret is typed as it is, since it is hidden only in that spelling."""
        secret = self._input.is_secret(typing.text)
        return typing.clear_first and not secret and bool(moments(typing.text))

    async def _replace(self, target: Target, change: Action.ReplaceText) -> None:
        """In rich text only the piece is typed over, so that the rest keeps its formatting."""
        held = await self._input.query(target, "heldText", target.handle)
        whole = replaced(held["text"], change)
        if held["rich"]:
            await self._input.type(target, change.text, piece=change.old)
        else:
            await self._input.type(target, whole)

    async def _swipe(self, target: Target, right: int, down: int) -> None:
        screen = await self._tab.call(self._main(), "aimAtScreen")
        middle = Point(screen["x"], screen["y"])
        whole = Aim(middle, screen["width"], screen["height"], screen["follows"])
        aim = (await self._input.aim(target, spread=True) if target.handle else None) or whole
        (x, y), dx, dy = aim.point, right * aim.width * 0.35, down * aim.height * 0.35
        # Over a small target the finger goes on past its edge, or it would be no swipe.
        end = Point(
            min(max(x + right * max(abs(dx), 100), 1), whole.width - 1),
            min(max(y + down * max(abs(dy), 100), 1), whole.height - 1),
        )
        pointer, start = self._input.pointer(aim.follows), Point(x - dx, y - dy)
        self._input.sent = True
        await pointer.down(start)
        for point in start.towards(end):
            await pointer.move(point)
        # A finger that is lifted while it moves starts a fling, which swallows the next tap.
        await asyncio.sleep(_SWIPE_REST_SECONDS)
        await pointer.up()
        await self._tab.call(self._main(), "scrollEnded")

    async def _drag(self, target: Target, to: Target | None) -> None:
        if to is None:
            raise Refused("drag needs an element to end on")
        await self._input.aim(to, spread=True)
        start = await self._input.aim(target, spread=True)
        assert start
        # A mouse drags more kinds of widget than a finger, which scrolls the page instead.
        pointer = self._input.pointer(start.follows or "mouse")
        self._input.sent = True
        await pointer.down(start.point)
        try:
            if isinstance(pointer, Finger):
                await asyncio.sleep(_DRAG_HOLD_SECONDS)
            end = await self._input.aim(to, spread=True)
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
            if not await self._input.command(target, "openChooser", target.handle):
                await self._input.press(target)
            if not await signal.until(lambda: choosers, time.monotonic() + _CHOOSER_SECONDS):
                raise ReplyLost("the target was tapped, and asked for no file")
        finally:
            page.remove_listener("filechooser", opened)
        await self._input.query(target, "beginAction")
        await self._tab.answer(choosers[0].set_files(self._files[name]))

    async def _back(self, target: Target) -> None:
        history = await self._tab.send("Page.getNavigationHistory")
        earlier = history["entries"][: history["currentIndex"]]
        if earlier and earlier[-1]["url"] != "about:blank":
            await self._begin(target)
            self._navigate("Page.navigateToHistoryEntry", entryId=earlier[-1]["id"])
        elif len(self._profile.tabs) > 1:
            self._input.sent = True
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
            await self._input.query(target, "beginAction")

    def _navigate(self, method: str, **params: object) -> None:
        self._input.sent = True
        self._tab.navigate(method, **params)

    async def _rotate(self, target: Target, landscape: bool) -> None:
        options = self._profile.options
        short, long = sorted((options.width, options.height))
        width, height = (long, short) if landscape else (short, long)
        self._input.sent = True
        await self._profile.resize(width, height)
        await self._input.query(target, "resized")

    def _main(self) -> Document:
        if document := self._tab.ready_document(self._tab.main_frame):
            return document
        raise Interrupted("another page is loading")


def _vector(direction: action_pb2.Direction.ValueType) -> tuple[int, int]:
    if direction not in VECTORS:
        raise Refused("a direction is needed")
    return VECTORS[direction]
