"""Sends touch and mouse input to a page through DevTools."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from device_agent.web.tab import Tab

_STEPS = 10
_BETWEEN_TAPS_SECONDS = 0.05


class Point(NamedTuple):
    """In CSS pixels from the top left of the screen."""

    x: float
    y: float

    def towards(self, end: "Point") -> Iterator["Point"]:
        for step in range(1, _STEPS + 1):
            share = step / _STEPS
            yield Point(self.x + (end.x - self.x) * share, self.y + (end.y - self.y) * share)


class Finger:
    """The browser follows a tap with mouse events and a click, unless the page took the touch."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab

    async def tap(self, point: Point) -> None:
        if self._tab.has_mouse:
            await Mouse(self._tab).move(point)
        await asyncio.gather(self.down(point), self.up())

    async def double_tap(self, point: Point) -> None:
        await self.tap(point)
        await asyncio.sleep(_BETWEEN_TAPS_SECONDS)
        await self.tap(point)

    async def down(self, point: Point) -> None:
        await self._touch("touchStart", point)

    async def move(self, point: Point) -> None:
        await self._touch("touchMove", point)

    async def up(self) -> None:
        await self._touch("touchEnd")

    async def _touch(self, kind: str, *points: Point) -> None:
        touches = [point._asdict() for point in points]
        await self._tab.send("Input.dispatchTouchEvent", type=kind, touchPoints=touches)


class Mouse:
    """Playwright's, which also carries the browser's own drag and drop."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._mouse = tab.page.mouse
        tab.has_mouse = True

    async def tap(self, point: Point) -> None:
        await self._tab.answer(self._mouse.click(*point))

    async def double_tap(self, point: Point) -> None:
        await self._tab.answer(self._mouse.dblclick(*point))

    async def right_click(self, point: Point) -> None:
        await self._tab.answer(self._mouse.click(*point, button="right"))

    async def down(self, point: Point) -> None:
        await self.move(point)
        await self._tab.answer(self._mouse.down())

    async def move(self, point: Point) -> None:
        await self._tab.answer(self._mouse.move(*point))

    async def up(self) -> None:
        await self._tab.answer(self._mouse.up())


Pointer = Finger | Mouse
