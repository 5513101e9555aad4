"""Relative positions of elements: beside, below, towards a corner, in the same row."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from trodden_core.identity.rows import Row, Rows, row_of
from trodden_core.lexicon.ordinals import nth
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

REACH = 16
"""How many of its neighbours on either side an element is compared with, on a large screen."""
_BESIDE = 0.04
"""The widest gap up or down to what still lies beside an element, as a share of the screen."""
_HEIGHT = attrgetter("y")


class Spot(NamedTuple):
    """Where an element lies, read once for all its comparisons."""

    id: str
    bounds: Box
    y: float
    row: Row

    @classmethod
    def of(cls, element: Element) -> "Spot":
        return cls(element.id, Box.of(element.bounds), element.y, row_of(element))


def gap(one: Element | Spot, other: Element | Spot) -> tuple[int, int]:
    """The empty space between two elements, across and down."""
    a, b = one.bounds, other.bounds
    across = a.left - b.right if a.left > b.right else b.left - a.right
    down = a.top - b.bottom if a.top > b.bottom else b.top - a.bottom
    return across if across > 0 else 0, down if down > 0 else 0


def level(one: Element | Spot, other: Element | Spot) -> bool:
    a, b = one.bounds, other.bounds
    if a.top >= b.bottom or b.top >= a.bottom:
        return False
    shared = min(a.bottom, b.bottom) - max(a.top, b.top)
    return 2 * shared >= min(a.bottom - a.top, b.bottom - b.top) > 0


def nested(one: Element, other: Element) -> bool:
    a, b = sorted((one.bounds, other.bounds), key=lambda r: (r.right - r.left) * (r.bottom - r.top))
    return b.left <= a.left < a.right <= b.right and b.top <= a.top < a.bottom <= b.bottom


def same_row(one: Element, other: Element) -> bool:
    return bool(one.list) and row_of(one) == row_of(other)


def closeness(element: Spot, anchors: Sequence[Spot], relation: str, screen: Screen) -> list[float]:
    """For each anchor: up to 1 if the element stands in this relation to it, else 0."""
    size = screen.width or 1, screen.height or 1
    if relation == "below":
        return [_stacked(element, each, *size) if element.y > each.y else 0.0 for each in anchors]
    if relation == "above":
        return [_stacked(element, each, *size) if element.y < each.y else 0.0 for each in anchors]
    own, reach = element.bounds, _BESIDE * size[1]
    return [
        0.0
        if own.top - each.bounds.bottom > reach or each.bounds.top - own.bottom > reach
        else _beside(element, each, *size)
        for each in anchors
    ]


def _stacked(element: Spot, anchor: Spot, width: int, height: int) -> float:
    if level(element, anchor):
        return 0.0
    across, down = gap(element, anchor)
    return max(0.1, 1 - 3 * down / height - 0.3 * across / width)


def _beside(element: Spot, anchor: Spot, width: int, height: int) -> float:
    across, down = gap(element, anchor)
    if level(element, anchor):
        return 1 - 0.45 * across / width
    in_another_row = 0 != element.row[0] == anchor.row[0] and element.row != anchor.row
    return 0.0 if in_another_row else 0.5 - 5 * down / height - 0.2 * across / width


def towards(element: Element, places: frozenset[str]) -> float:
    """How far the element lies towards the named sides, from 0 to 1 on the screen."""
    if not places:
        return 1.0
    sides = {"top": 1 - element.y, "bottom": element.y, "left": 1 - element.x, "right": element.x}
    return min((sides[place] for place in places if place in sides), default=1.0)


def main_list(screen: Screen) -> int:
    """The list that "the first result" counts in: the one that takes up most of the content."""
    area: Counter[int] = Counter()
    for element in screen.elements:
        if element.list and not element.navigation and element.role != tree_pb2.ROLE_TAB:
            box = element.bounds
            area[element.list] += (box.right - box.left) * (box.bottom - box.top)
    return max(area, key=lambda number: area[number], default=0)


def nth_rows(rows: Rows, ordinal: int) -> set[Row]:
    """That row of each list, as its list and item."""
    lists = groupby(sorted(rows.members), key=lambda row: row[0])
    return {(n, item) for n, own in lists for item in nth([item for _, item in own], ordinal)}


def from_the_top(elements: Iterable[Element]) -> list[Spot]:
    return sorted(map(Spot.of, elements), key=_HEIGHT)


def around(spot: Spot, others: Sequence[Spot]) -> Sequence[Spot]:
    """Those nearest above and below it, of others that are in order from the top."""
    at = bisect(others, spot.y, key=_HEIGHT)
    return others[max(0, at - REACH) : at + REACH]
