"""Whether a screen can be read, and whether two screens look the same."""

import re

from trodden_core.text.ocr_text import outline
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

CLOCK = re.compile(r"\d+:\d\d[\d:.]*|\d{13}|\d+ ?(?:s|secs?|seconds?)\b|\d+ ?秒")
_NO_STATES = (False, False, False, False)


def unreadable(screen: Screen) -> str | None:
    """Why no assertion can hold on this screen, negative ones included."""
    if screen.blank:
        return "the screen is blank"
    return "the screen is still loading" if screen.loading else None


def signature(screen: Screen, with_places: bool = False) -> tuple[object, ...]:
    """Equal for two screens that a person could not tell apart, scrolling aside."""
    read = [
        (outline(without_clocks(e.label)), e.icon_hint, (e.bounds.left, e.bounds.top) * with_places)
        for e in screen.elements
        if e.pixels
    ]
    return (*tree_signature(screen, with_places), *read)


def tree_signature(screen: Screen, with_places: bool) -> tuple[object, ...]:
    """The same whether or not the screen's pixels were read."""
    elements = [
        element_signature(element, with_places) for element in screen.elements if not element.drawn
    ]
    return (screen.location, screen.keyboard, *map(without_clocks, screen.lines), *elements)


def element_signature(element: Element, with_place: bool) -> tuple[object, ...]:
    role, states, typed_in = element.role, _NO_STATES, False
    if element.HasField("state"):
        state = element.state
        states = state.checked, state.selected, state.disabled, state.expanded
        # Even a dead button takes the focus.
        typed_in = state.focused and role == tree_pb2.ROLE_FIELD
    return (
        role,
        ("", "") if element.pixels else (without_clocks(element.label), element.icon_hint),
        element.value,
        states,
        typed_in,
        (element.bounds.left, element.bounds.top) if with_place else None,
    )


def without_clocks(text: str) -> str:
    """A clock or a countdown changes by itself, and must not make a dead button look alive."""
    return text if text.isalpha() else CLOCK.sub("#", text)
