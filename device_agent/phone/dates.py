"""Sets a date or a time in a picker: on its wheels, in its calendar or on its clock."""

import calendar
import re

from device_agent.driver import Refused
from device_agent.phone import geometry, pickers, popups
from device_agent.phone.nodes import in_the_same_place, subtree, words_of
from device_agent.phone.phone_input import PhoneInput
from device_agent.phone.pickers import Parts, written
from device_agent.phone.wheels import turn_to_number
from trodden_core.datamodel.roles import DATE, TIME
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_UP
from trodden_core.v1.tree_pb2 import ROLE_FIELD, Tree

_YEARS = re.compile(
    r"date_picker_header_year|month_navigation_fragment_toggle|^datepicker\.(?:show|hide)$"
    r"|selecting a year|select year|选择年份"
)
_KEYBOARD_MODE = re.compile(r"^(?:toggle_mode|material_timepicker_mode_button)$")
_TYPED_HOURS = re.compile(r"^(?:input_hour|material_hour_text_input)$")
_HALF_SPINNER = re.compile(r"^am_pm_spinner$")
_MOST_MONTHS_BY_ARROW = 6
_ROUNDS = 3
"""A wheel that goes round carries over into the next, and a month may cut the day short."""


def new_picker(before: Tree, now: Tree) -> int | None:
    """A date or time picker that has opened."""
    new = set(popups.new_nodes(before, now))
    found = [index for index in pickers.pickers_in(now, DATE, TIME) if index in new]
    old = [before.nodes[index] for index in pickers.pickers_in(before, DATE, TIME)]
    shown = len(pickers.pickers_in(now, DATE, TIME))
    is_another = shown > len(old) or any(
        now.nodes[i].input_type != old[0].input_type for i in found
    )
    return found[-1] if found and is_another else None


def set_in_opened(phone: PhoneInput, before: Tree, picker: int, wanted: Parts) -> None:
    """Sets and confirms it. An app may ask for the date and then for the time."""
    left: Parts | None = None
    opened: int | None = picker
    while opened is not None:
        setting = Picker(phone, opened)
        left = setting.set(wanted if left is None else left)
        popups.close(phone, before, setting.index)
        if not left:
            return
        opened = phone.until(lambda now: new_picker(before, now))
    raise Refused(no_place_for(left or wanted))


def no_place_for(left: Parts) -> str:
    return f"the picker takes no {' or '.join(left)}"


class Picker:
    def __init__(self, phone: PhoneInput, index: int) -> None:
        self._phone, self._node = phone, phone.tree.nodes[index]

    @property
    def index(self) -> int:
        if (index := in_the_same_place(self._node, self._tree)) is None:
            raise Refused("the picker closed before it was set")
        return index

    @property
    def _tree(self) -> Tree:
        return self._phone.tree

    def set(self, wanted: Parts) -> Parts:
        """Gives the parts that it has no place for. It is seen to show the others."""
        tree, index = self._tree, self.index
        if pickers.wheels_in(tree, index):
            self._turn_wheels(wanted)
        elif pickers.named(tree, index, pickers.HOURS) is not None and "hour" in wanted:
            self._type_time(wanted)
        elif pickers.days_in(tree, index) and "day" in wanted:
            self._pick_day(wanted)
        self._use_buttons(wanted)
        shown = pickers.chosen(self._tree, self.index)
        if not (shared := [name for name in wanted if name in shown]):
            raise Refused(no_place_for(wanted) if shown else "the picker's value cannot be read")
        if any(shown[name] != wanted[name] for name in shared):
            raise Refused(f"the picker shows {written(shown)}, not {written(wanted)}")
        if "month" in wanted and "day" in shown.keys() - wanted.keys():
            raise Refused("the picker asks for a day too")
        return {name: value for name, value in wanted.items() if name not in shown}

    def _wheels(self) -> dict[str, int]:
        wheels = pickers.wheels_in(self._tree, self.index)
        if not (parts := pickers.parts_of_wheels(self._tree, wheels)):
            values = ", ".join(self._tree.nodes[index].value for index in wheels)
            raise Refused(f"its wheels show {values}, which is not surely one date or time")
        return parts

    def _turn_wheels(self, wanted: Parts) -> None:
        numbers = _for_a_clock(wanted, halves="half" in self._wheels())
        for _ in range(_ROUNDS):
            for part in ("year", "month", "day", "minute", "hour", "half"):
                if part in numbers and (wheel := self._wheels().get(part)) is not None:
                    spelling = _spelt(part, numbers[part], self._tree.nodes[wheel].value)
                    turn_to_number(self._phone, wheel, numbers[part], spelling)
            shown = pickers.chosen(self._tree, self.index)
            if all(wanted.get(part, number) == number for part, number in shown.items()):
                return

    def _pick_day(self, wanted: Parts) -> None:
        if abs(self._months_to(wanted)) > _MOST_MONTHS_BY_ARROW:
            self._pick_year(wanted)
        while months := self._months_to(wanted):
            self._press(pickers.NEXT_MONTH if months > 0 else pickers.PREVIOUS_MONTH)
            if abs(self._months_to(wanted)) >= abs(months):
                reached = written(pickers.month_shown(self._tree, self.index))
                raise Refused(f"the calendar goes no further than {reached}")
        for index, day in pickers.days_in(self._tree, self.index).items():
            if day.items() <= wanted.items() and not self._tree.nodes[index].state.disabled:
                state = self._tree.nodes[index].state
                if not (state.selected or state.checked):
                    self._phone.press(self._tree, index)
                return
        raise Refused(f"the calendar does not offer {written(wanted)}")

    def _months_to(self, wanted: Parts) -> int:
        if not (shown := pickers.month_shown(self._tree, self.index)):
            raise Refused("the calendar names its month neither in English, Chinese nor digits")
        return 12 * (wanted["year"] - shown["year"]) + wanted["month"] - shown["month"]

    def _pick_year(self, wanted: Parts) -> None:
        phone, year = self._phone, wanted["year"]
        shown = pickers.month_shown(self._tree, self.index)["year"]
        if shown == year or not self._press(_YEARS):
            return
        if pickers.wheels_in(self._tree, self.index):
            self._turn_wheels({"year": year, "month": wanted["month"]})
            self._press(_YEARS)
            return

        def find(tree: Tree, within: int) -> int | None:
            said = re.compile(rf"(?:\D+ )?{year}年?")
            years = (at for at in subtree(tree, within) if said.fullmatch(words_of(tree.nodes[at])))
            return next((at for at in years if geometry.shows_enough(tree, at)), None)

        own = subtree(self._tree, self.index)
        years = geometry.main_list(self._tree, own.__contains__)
        finger = DIRECTION_UP if year > shown else DIRECTION_DOWN
        if years is None:
            found = find(self._tree, self.index)
        else:
            found = popups.scroll_for(phone, years, find, finger)
        if found is None:
            raise Refused(f"the calendar does not offer the year {year}")
        phone.press(self._tree, found)

    def _type_time(self, wanted: Parts) -> None:
        """A dial shows only every fifth minute, so its fields are used."""
        if pickers.named(self._tree, self.index, _TYPED_HOURS) is None:
            self._press(_KEYBOARD_MODE)
        own = (self._tree.nodes[index] for index in subtree(self._tree, self.index))
        numbers = _for_a_clock(wanted, halves=any(pickers.half_of(n) is not None for n in own))
        if "half" in numbers:
            self._pick_half(numbers["half"])
        for part, pattern in (("hour", pickers.HOURS), ("minute", pickers.MINUTES)):
            # Material shows a button in a field's place until that is tapped.
            if self._field(pattern) is None:
                self._press(pattern)
            if (field := self._field(pattern)) is None:
                raise Refused(f"the clock has no field for the {part}")
            field = self._phone.focus(self._tree, field)
            self._phone.type(field, f"{numbers[part]:02}", replace=True)
            self._phone.settled(self._tree, 0)

    def _field(self, pattern: re.Pattern[str]) -> int | None:
        holder = pickers.named(self._tree, self.index, pattern)
        inside = () if holder is None else subtree(self._tree, holder)
        return next((at for at in inside if self._tree.nodes[at].role == ROLE_FIELD), None)

    def _pick_half(self, half: int) -> None:
        if pickers.chosen(self._tree, self.index).get("hour", -1) // 12 == half:
            return
        before = self._tree
        opened = self._press(_HALF_SPINNER)
        offered = popups.new_nodes(before, self._tree) if opened else subtree(before, self.index)
        if fitting := [at for at in offered if pickers.half_of(self._tree.nodes[at]) == half]:
            self._phone.press(self._tree, fitting[-1])

    def _use_buttons(self, wanted: Parts) -> None:
        for names in (("year", "month", "day"), ("hour", "minute")):
            own: Parts = {name: wanted[name] for name in names if name in wanted}
            for index, shown in pickers.buttons_in(self._tree, self.index).items():
                if own and own.keys() <= shown.keys() and not own.items() <= shown.items():
                    before = self._tree
                    if (opened := new_picker(before, self._phone.press(before, index))) is not None:
                        set_in_opened(self._phone, before, opened, own)
                    break

    def _press(self, pattern: re.Pattern[str]) -> bool:
        tree = self._tree
        found = pickers.named(tree, self.index, pattern)
        if found is None or tree.nodes[found].state.disabled:
            return False
        self._phone.press(tree, found)
        return True


def _for_a_clock(wanted: Parts, *, halves: bool) -> Parts:
    if not halves or "hour" not in wanted:
        return wanted
    return wanted | {"hour": wanted["hour"] % 12 or 12, "half": wanted["hour"] // 12}


def _spelt(part: str, number: int, like: str) -> str:
    """As iOS takes it: without the unit that it only speaks, as in "5 o'clock"."""
    if part == "half":
        return (("AM", "PM") if like.isascii() else ("上午", "下午"))[number]
    if like.isascii() and like.isalpha():
        return calendar.month_name[number]
    width = 2 if part == "minute" or like.startswith("0") else 1
    return f"{number:0{width}}" + "".join(unit for unit in "年月日" if like.endswith(unit))
