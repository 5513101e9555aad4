"""Relative positions of elements: beside, below, towards a corner, in the same row."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from trodden_core.identity.rows import Row, Rows, row_of
from trodden_core.lexicon.ordinals import nth
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

REACH = 16
"""How many of its neighbours on either side an element is compared with, on a large screen."""
Placed = TypeVar("Placed")


def gap(one: Element, other: Element) -> tuple[int, int]:
    """The empty space between two elements, across and down."""
    a, b = one.bounds, other.bounds
    return max(0, a.left - b.right, b.left - a.right), max(0, a.top - b.bottom, b.top - a.bottom)


def level(one: Element, other: Element) -> bool:
    a, b = one.bounds, other.bounds
    shared = min(a.bottom, b.bottom) - max(a.top, b.top)
    return 2 * shared >= min(a.bottom - a.top, b.bottom - b.top) > 0


def nested(one: Element, other: Element) -> bool:
    a, b = sorted((one.bounds, other.bounds), key=lambda r: (r.right - r.left) * (r.bottom - r.top))
    return b.left <= a.left < a.right <= b.right and b.top <= a.top < a.bottom <= b.bottom


def same_row(one: Element, other: Element) -> bool:
    return bool(one.list) and row_of(one) == row_of(other)


def other_row(one: Element, other: Element) -> bool:
    return bool(one.list) and one.list == other.list and one.item != other.item


def closeness(element: Element, anchor: Element, relation: str, screen: Screen) -> float:
    """Up to 1 for an element that stands in this relation to the anchor, else 0."""
    if relation in ("below", "above"):
        beyond = element.y > anchor.y if relation == "below" else element.y < anchor.y
        if not beyond or level(element, anchor):
            return 0.0
        across, down = gap(element, anchor)
        return max(0.1, 1 - 3 * down / (screen.height or 1) - 0.3 * across / (screen.width or 1))
    if level(element, anchor):
        return 1 - 0.45 * gap(element, anchor)[0] / (screen.width or 1)
    if other_row(element, anchor):
        return 0.0
    across, down = gap(element, anchor)
    width, height = screen.width or 1, screen.height or 1
    return 0.0 if down > 0.04 * height else 0.5 - 5 * down / height - 0.2 * across / width


def towards(element: Element, places: frozenset[str]) -> float:
    """How far the element lies towards the named sides, from 0 to 1 on the screen."""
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


def nth_rows(screen: Screen, ordinal: int) -> set[Row]:
    """That row of each list, as its list and item."""
    lists = groupby(sorted(Rows(screen).members), key=lambda row: row[0])
    return {(n, item) for n, own in lists for item in nth([item for _, item in own], ordinal)}


def around(
    element: Element, others: Sequence[Placed], of: Callable[[Placed], Element]
) -> Sequence[Placed]:
    """Those nearest above and below it, of others that are in order from the top."""
    at = bisect(others, element.y, key=lambda other: of(other).y)
    return others[max(0, at - REACH) : at + REACH]
