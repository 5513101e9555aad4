"""Turns a picker's wheel to a value."""

from collections.abc import Callable

from device_agent.driver import Refused
from device_agent.phone.geometry import Point, centre
from device_agent.phone.nodes import box_of, in_the_same_place, subtree
from device_agent.phone.phone_input import PhoneInput
from device_agent.phone.pickers import number_on
from trodden_core.text import same, shorten
from trodden_core.v1.tree_pb2 import PLATFORM_IOS, Node, Tree

_IOS_ROW = 32
_MOST_TAPS_UNSEEN = 12


def turn_to(phone: PhoneInput, index: int, option: str) -> None:
    """A bare number is that number with any unit, so 5 is "05 minutes"."""
    wheel = _Wheel(phone, index)
    number = int(option) if option.isdecimal() and len(option) < 10 else None

    def fits(value: str) -> bool:
        counts = number is not None and value[:1].isdigit() and number_on(value) == number
        return counts or same(value, option)

    wheel.find(fits, option, number_on(option) if number_on(wheel.value) is not None else None)


def turn_to_number(phone: PhoneInput, index: int, number: int, spelling: str) -> None:
    """`spelling` is how the wheel is likely to write it."""
    _Wheel(phone, index).find(lambda value: number_on(value) == number, spelling, number)


class _Wheel:
    def __init__(self, phone: PhoneInput, index: int) -> None:
        self._phone, self._index = phone, index
        self._node: Node = phone.tree.nodes[index]
        self._seen = {self.value: None}

    @property
    def value(self) -> str:
        return self._node.value

    def find(self, fits: Callable[[str], bool], spelling: str, number: int | None) -> None:
        """A wheel that lacks the value is left as it was."""
        first = self.value
        if not self._reach(fits, spelling, number):
            seen = shorten(", ".join(self._seen), 300)
            self._reach(first.__eq__, first, number_on(first))
            raise Refused(f'the wheel has no "{spelling}"; it showed {seen}')

    def _reach(self, fits: Callable[[str], bool], spelling: str, number: int | None) -> bool:
        phone, before = self._phone, self._phone.tree
        if not fits(self.value) and (adjust := phone.controller.adjust):
            phone.send(lambda: adjust(self._node, spelling))
            self._look(phone.settled(before))
        if number is not None and not fits(self.value):
            self._count_to(number)
        return fits(self.value) or self._search(fits, 1) or self._search(fits, -1)

    def _count_to(self, number: int) -> None:
        """Gets near without a look at each row, once a row has shown what a tap adds."""
        if (start := number_on(self.value)) is None:
            return
        way = 1 if number > start else -1
        if not self._step(way):
            way = -way
            self._step(way)
        if (now := number_on(self.value)) is None or now == start:
            return
        each = (now - start) * way
        while rows := round((number - now) / each):
            self._step(max(-_MOST_TAPS_UNSEEN, min(rows, _MOST_TAPS_UNSEEN)))
            then, now = now, number_on(self.value)
            if now is None or abs(number - now) >= abs(number - then):
                return

    def _search(self, fits: Callable[[str], bool], way: int) -> bool:
        """To its end, or once round."""
        passed = {self.value}
        while self._step(way) and not fits(self.value) and self.value not in passed:
            passed.add(self.value)
        return fits(self.value)

    def _step(self, rows: int) -> bool:
        """Taps the row below the chosen one so many times, or the row above. Whether it turned."""
        phone, value, before = self._phone, self.value, self._phone.tree
        if (point := self._neighbour(1 if rows > 0 else -1)) is None:
            return False
        for _ in range(abs(rows)):
            phone.tap_at(point)
        self._look(phone.settled(before))
        return self.value != value

    def _neighbour(self, way: int) -> Point | None:
        tree, (x, y) = self._phone.tree, centre(box_of(self._node))
        if tree.platform == PLATFORM_IOS:
            return Point(x, y + way * _IOS_ROW)
        rows = [tree.nodes[index] for index in subtree(tree, self._index)[1:]]
        middle = next((centre(box_of(row)).y for row in rows if not row.clickable), y)
        points = (centre(box_of(row)) for row in rows if row.clickable)
        return next((point for point in points if way * (point.y - middle) > 0), None)

    def _look(self, tree: Tree) -> None:
        if (index := in_the_same_place(self._node, tree)) is None:
            raise Refused("the wheel left the screen while it was turned")
        self._index, self._node = index, tree.nodes[index]
        self._seen[self.value] = None
