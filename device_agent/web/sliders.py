"""Sets a native slider's value, and drags and steps a drawn one until it shows the value."""

from decimal import Decimal
from typing import Any

from device_agent.driver import Refused
from device_agent.slider_search import MOST_MOVES, next_place
from device_agent.web.page_input import PageInput, Target
from device_agent.web.pointer import Point
from trodden_core.text.slider_values import number_in, shows

_MOST_KEYS = 100


class Sliding:
    def __init__(self, page: PageInput, target: Target, value: str) -> None:
        self._page, self._target, self._value = page, target, value
        self._slider: Any = {}

    async def run(self) -> None:
        page, target = self._page, self._target
        self._slider = slider = await page.query(target, "beginSliding", target.handle)
        first, wanted = slider["text"], number_in(self._value)
        if shows(first, self._value):
            return
        if wanted is None or (now := number_in(first)) is None:
            await self._step_to_word(self._value)
        else:
            # A slider may count in steps, and show amounts.
            scale = slider["scale"] if slider["number"] == float(now) else None
            if scale and not min(scale) <= wanted <= max(scale):
                raise Refused(f"the slider goes from {scale[0]:g} to {scale[1]:g}")
            if scale and slider["native"]:
                await page.command(target, "setRange", str(wanted))
                return
            await self._drag(wanted, now, scale)
            await self._step_to_number(wanted)
        if not shows(last := self._slider["text"], self._value) and number_in(last) is None:
            await self._step_to_word(first)

    async def _read(self) -> str:
        self._slider = await self._page.query(self._target, "readSlider")
        return str(self._slider["text"])

    async def _drag(self, wanted: Decimal, now: Decimal, scale: list[float] | None) -> None:
        slider = self._slider
        if not slider["length"]:
            return
        aim = await self._page.aim(self._target.other(slider["handle"]), spread=True)
        assert aim
        (x, y), (across, down), length = aim.point, slider["axis"], slider["length"]
        slope = (scale[1] - scale[0]) / length if scale else None
        seen = {float(slider["place"]): float(now)}
        pointer = self._page.pointer(aim.follows or "mouse")

        def point_at(place: float) -> Point:
            return Point(x + across * place, y + down * place)

        self._page.sent = True
        await pointer.down(point_at(slider["place"]))
        try:
            for _ in range(MOST_MOVES):
                if (place := next_place(seen, float(wanted), slope, length)) is None:
                    break
                if len(seen) == 1:  # A drag begins only once the pointer has gone some way.
                    await pointer.move(point_at((slider["place"] + place) / 2))
                await pointer.move(point_at(place))
                if (number := number_in(await self._read())) is None:
                    break
                seen[place] = float(number)
        finally:
            await pointer.up()

    async def _step_to_number(self, wanted: Decimal) -> None:
        await self._page.query(self._target, "focusSlider")
        more, less = ("up", "down") if self._slider["axis"][1] else ("right", "left")
        now, turned = number_in(await self._read()), False
        for _ in range(_MOST_KEYS):
            if now is None or now == wanted:
                return
            await self._page.key(more if now < wanted else less)
            before, now = now, number_in(await self._read())
            if now is None or now == before or (before < wanted) != (now < wanted):
                return
            if abs(now - wanted) > abs(before - wanted):
                if turned:
                    return
                more, less, turned = less, more, True

    async def _step_to_word(self, word: str) -> None:
        await self._page.query(self._target, "focusSlider")
        for key in ("up", "down") if self._slider["axis"][1] else ("right", "left"):
            for _ in range(_MOST_KEYS):
                if shows(before := self._slider["text"], word):
                    return
                await self._page.key(key)
                if await self._read() == before:
                    break
