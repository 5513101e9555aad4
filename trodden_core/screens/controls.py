"""Reduces a screen to the controls around one of them."""

from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.tree_pb2 import ROLE_HEADING

_MOST_CONTROLS = 80


def controls_around(target: Element, screen: Screen) -> Screen:
    """Without running text, values and other rows, which are the app's data."""
    own = [
        element
        for element in screen.elements
        if element.interactive or element.role == ROLE_HEADING
        if element.navigation
        or not element.row
        or element.item in (1, target.item)
        or not element.row[1:]
    ]
    at = next((index for index, each in enumerate(own) if each.id == target.id), 0)
    start = max(0, at - _MOST_CONTROLS // 2)
    kept = Screen(titles=screen.titles[:1], elements=own[start : start + _MOST_CONTROLS])
    for element in kept.elements:
        for field in ("value", "options", "row", "region", "look", "error"):
            element.ClearField(field)
    return kept
