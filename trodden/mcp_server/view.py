"""Shows an agent the screen: each control keeps its number, and a reply gives what has changed."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import partial

from trodden.errors import InputError
from trodden_core.datamodel.describe import describe_element
from trodden_core.screen_outline import LineKey, Outline, quote
from trodden_core.screens.state import unreadable
from trodden_core.text import contains, shorten
from trodden_core.v1.screen_pb2 import Element, Screen

CHANGES, WHOLE = 2400, 9000
"""Sizes in bytes."""
_MOST_GONE, _SHORTEST_VALUE = 3, 4

_NUMBER = re.compile(r"\[[0-9]+\]")

_Identity = tuple[str, ...]


class View:
    def __init__(self) -> None:
        self.placeholders: Mapping[str, str] = {}
        """By generated value, since a case that spelt one out would pass only once."""
        self._numbers: dict[_Identity, int] = {}
        self._described: dict[int, str] = {}
        self._known: dict[LineKey, None] = {}
        self._place: object = None

    def forget_screen(self) -> None:
        self._known, self._place = {}, None

    def after_a_step(self, screen: Screen, step: str, appeared: Sequence[str]) -> list[str]:
        """What has changed, and the last texts that came and went, such as a toast."""
        place, changes = self._place, self._changes(screen, step, CHANGES)
        shown = " ".join([*screen.lines, *(each.label for each in screen.elements)])
        gone = [text for text in dict.fromkeys(appeared) if not contains(shown, text)]
        if not gone or place != self._place:  # On leaving a page, all of its texts go.
            return [changes]
        return [changes, "shown for a moment: " + ", ".join(map(quote, gone[-_MOST_GONE:]))]

    def _changes(self, screen: Screen, about: str, size: int) -> str:
        outline = self._outline(screen, about)
        before, self._known = self._known, dict.fromkeys(outline.keys.values())
        place = screen.location, screen.dialog.title, *screen.titles[:1]
        stayed, self._place = place == self._place, place
        if stayed and before.keys() == self._known.keys():
            return "The screen is as before."
        # A line whose first control is still there has only changed, and is shown as it is now.
        still = " ".join(line for line, _ in self._known)
        gone = [key[0] for key in before if stayed and key not in self._known and key[0][-1] != ":"]
        gone = [line for line in gone if not (n := _NUMBER.search(line)) or n[0] not in still]
        lines = [outline.text(size, before), unreadable(screen)]
        lines += [f"gone: {shorten(line, 70)}" for line in gone[:_MOST_GONE]]
        lines += [f"gone: {len(gone) - _MOST_GONE} more"] * (len(gone) > _MOST_GONE)
        return "\n".join(filter(None, lines))

    def whole(self, screen: Screen) -> str:
        self.forget_screen()
        return self._changes(screen, "", WHOLE)

    def find(self, screen: Screen, words: str) -> str:
        found = self._outline(screen, words).about(CHANGES)
        return found or f"No line has a word of {quote(words)}."

    def element(self, screen: Screen, number: int) -> Element:
        for element in screen.elements:
            if self._numbers.get(_identity(element)) == number:
                return element
        if number not in self._described:
            raise InputError(f"no screen has shown a [{number}]")
        raise InputError(f"[{number}], {self._described[number]}, is not on this screen")

    def _outline(self, screen: Screen, about: str) -> Outline:
        screen, numbers = deepcopy(screen), {}
        for element in screen.elements:
            element.state.focused = False  # Or each action would change two lines.
        for element in (each for each in screen.elements if each.interactive or not each.label):
            number = self._numbers.setdefault(_identity(element), len(self._numbers) + 1)
            numbers[element.id], self._described[number] = number, describe_element(element)
        rewrite = partial(with_placeholders, self.placeholders)
        return Outline(screen, about, rewrite=rewrite, numbers=numbers)


def with_placeholders(placeholders: Mapping[str, str], text: str) -> str:
    for value in sorted(placeholders, key=len, reverse=True):
        if len(value) >= _SHORTEST_VALUE:
            text = text.replace(value, placeholders[value])
    return text


def _identity(element: Element) -> _Identity:
    """An id alone may pass to the next row's control when a row goes."""
    return element.id, element.label, *element.row
