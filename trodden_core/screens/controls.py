"""Reduces a screen to its controls."""

from copy import deepcopy

from trodden_core.lexicon.terms import is_han
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.tree_pb2 import ROLE_HEADING

_MOST_CONTROLS, _WORDS_OF_PROSE = 80, 5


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


def without_prose(screen: Screen) -> Screen:
    """With every text that is long enough to give an order left out."""
    bare = deepcopy(screen)
    for element in bare.elements:
        element.aliases[:] = [each for each in element.aliases if not _is_prose(each)]
        element.options[:] = [each for each in element.options if not _is_prose(each)]
        for field in ("label", "value", "error"):
            if _is_prose(getattr(element, field)):
                setattr(element, field, "…")
    if _is_prose(bare.dialog.title):
        bare.dialog.title = "…"
    for titles in (bare.titles, *(each for r in bare.regions for each in (r.titles, r.columns))):
        titles[:] = [each for each in titles if not _is_prose(each)]
    return bare


def _is_prose(text: str) -> bool:
    return len(text.split()) >= _WORDS_OF_PROSE or sum(map(is_han, text)) >= 2 * _WORDS_OF_PROSE


def texts_of(screen: Screen) -> list[str]:
    labels = (element.label for element in screen.elements)
    return [*screen.titles, *screen.lines, *screen.covered_lines, *screen.dialog.lines, *labels]
