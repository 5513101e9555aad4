"""Aims at a page's elements, and sends them presses and keys."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from device_agent.driver import TargetMoved
from device_agent.web.pointer import Finger, Mouse, Point, Pointer
from device_agent.web.profile import Profile
from device_agent.web.tab import Document
from trodden_core.screens.geometry import Box

_LONG_PRESS_SECONDS = 0.8
_PRESS_ARRIVES_SECONDS = 1.0
_LONGEST_CALL_SECONDS = 25.0  # Longer than `WORKING_MS` in page/popups.js.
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

    def other(self, handle: int) -> "Target":
        """Another node of the same document."""
        return Target(self.document, handle)


@dataclass(frozen=True)
class Aim:
    point: Point
    width: float
    height: float
    follows: str
    """The one kind of pointer that the widget there listens to, if it is particular."""
    scrolled_to: Box | None = None
    """Where it is on the screen, if it had to be brought into view."""


class PageInput:
    """The input of one action."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._tab = profile.tab
        self.sent = False
        """Something has reached the page, which decides what a failure means."""

    async def query(self, target: Target, function: str, *args: object) -> Any:
        return await self._tab.call(target.document, function, *args, seconds=_LONGEST_CALL_SECONDS)

    async def command(self, target: Target, function: str, *args: object) -> Any:
        self.sent = True
        return await self.query(target, function, *args)

    async def aim(self, target: Target, **options: object) -> Aim | None:
        """None if the page has dealt with the press by itself."""
        found = await self.query(target, "aim", target.handle, options | {"spot": target.spot})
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
            return await self.aim(target, **options, scroll="always")
        sides = zip(found["moved"] or (), "xyxy", strict=False)
        edges = [round(point[axis] + offset) for offset, axis in sides]
        box = Box(*edges) if edges else None
        return Aim(Point(**point), found["width"], found["height"], found["follows"], box)

    def pointer(self, preferred: str = "") -> Pointer:
        touch = self._profile.options.touch and preferred != "mouse"
        return Finger(self._tab) if touch else Mouse(self._tab)

    async def press(self, target: Target, kind: str = "tap") -> None:
        """`kind` names an action that taps."""
        profile, tab, began = self._profile, self._tab, time.monotonic()
        if (aim := await self.aim(target, guard=True)) is None:
            return
        if aim.scrolled_to:
            await profile.screencast.keep_scrolled(aim.scrolled_to, began)
        profile.press, self.sent = None, True
        match kind:
            case "long_press":
                pointer = self.pointer(aim.follows)
                await pointer.down(aim.point)
                await asyncio.sleep(_LONG_PRESS_SECONDS)
                await pointer.up()
            case "double_tap":
                # Chromium makes no `dblclick` of two touches that DevTools sends.
                await self.pointer(aim.follows or "mouse").double_tap(aim.point)
            case "right_click":
                await Mouse(tab).right_click(aim.point)
            case _:
                # A finger would end the hover that shows the target.
                await self.pointer("mouse" * tab.hovers).tap(aim.point)
        tab.hovers = False
        await profile.signal.until(
            lambda: profile.press is not None or tab.halted or tab.navigations,
            time.monotonic() + _PRESS_ARRIVES_SECONDS,
        )
        if profile.press:
            raise TargetMoved(profile.press)

    async def hover(self, target: Target) -> None:
        aim = await self.aim(target, spread=True)
        assert aim
        self.sent, self._tab.hovers, mouse = True, True, Mouse(self._tab)
        # Some menus wait to see the mouse slow down over them.
        await mouse.move(Point(aim.point.x - 1, aim.point.y))
        await mouse.move(aim.point)
        # A menu that the mouse has just left may close, and so move the target from under it.
        if not (target.spot or target.document.owner):
            with suppress(TargetMoved):
                if moved := await self.query(target, "pointToHover", target.handle):
                    await mouse.move(Point(**moved))

    def is_secret(self, text: str) -> bool:
        return any(each in text for each in self._profile.secrets)

    async def type(
        self,
        target: Target,
        text: str,
        clear: bool = True,
        *,
        at_once: bool = False,
        piece: str = "",
    ) -> None:
        """With handle 0, into the field that has the focus. `piece` is the rich text to replace."""
        tab, keyboard = self._tab, self._tab.page.keyboard
        options = {"replace": clear, "secret": self.is_secret(text), "piece": piece}
        method = await self.query(target, "beginTyping", target.handle, text, options)
        self.sent = True
        if method == "delete":
            await self.key("backspace")
        elif method == "keys":
            # As keys, a line break would submit the form and a tab would leave the field.
            head, tail = (text, "") if at_once else _split_for_keys(text)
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
        elif method == "paste":
            await tab.answer(keyboard.press("ControlOrMeta+a"))
            if not clear:
                await self.key("right")
            if text and not await self.query(target, "pasteCode", text):
                await tab.send("Input.insertText", text=text)
            elif clear and not text:
                await self.key("backspace")

    async def key(self, key: str, modifiers: tuple[str, ...] = ()) -> None:
        """Presses a key wherever the focus is."""
        # Named by its place, a key gives the character that it does with Shift held.
        if len(key) == 1 and key.isalnum():
            key = f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"
        names = (_KEY_NAMES.get(k, k[0].upper() + k[1:]) for k in (*modifiers, key))
        self.sent = True
        await self._tab.answer(self._tab.page.keyboard.press("+".join(names)))


def _split_for_keys(text: str) -> tuple[str, str]:
    """The part to insert at once, and the rest to type. Only the end of a long text is typed."""
    cut = max(len(text) - 64, *(text.rfind(char) + 1 for char in "\n\r\t"))
    return text[:cut], text[cut:]
