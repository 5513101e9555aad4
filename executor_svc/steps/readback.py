"""Checks that a field, select or toggle took what it was given."""

import re
from enum import Enum, auto

from trodden_core.text import contains, has_phrase, normalize, same, shorten
from trodden_core.text.negation import states
from trodden_core.text.written_dates import moments
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

# What input masks add. A full stop is not among them: 57.57 is not 5.757.
# Nor is a comma that groups no thousands: 1,50 is not 150.
_FORMATTING = re.compile(r"[\s()/+$€£¥%_-]|(?<!\d),|,(?!\d)|,(?=(?:\d\d,)*\d{3}(?!\d))")
_MASK = re.compile(r"[•●*·]+")
_ENUMERATOR = re.compile(r"^\d{1,3}[.)、] ?")
_PROMPT = re.compile(r"(?:[:：…]|\.\.\.)$")


class Choice(Enum):
    SHOWN = auto()
    REWORDED = auto()
    """It shows a part of the option's text, or more, as "+351" for "Portugal +351"."""
    EMPTIED = auto()
    """It holds no choice, as before. A menu of commands acts on one, and resets itself."""
    OTHER = auto()


def same_control(element: Element, screen: Screen) -> Element | None:
    """The element as it is on a later screen, if it is still there."""
    by_css = (each for query in screen.queries for each in query.elements)
    alike = [
        e for e in (*screen.elements, *screen.covered_elements, *by_css) if e.role == element.role
    ]
    same_row = [e for e in alike if e.row[:1] == element.row[:1] or e.role == tree_pb2.ROLE_FIELD]
    same_id = (e for e in same_row if e.id == element.id)
    focused = (e for e in alike if e.role == tree_pb2.ROLE_FIELD and e.state.focused)
    return next(same_id, None) or next((e for e in focused if e.bounds == element.bounds), None)


def choice_in(before: Element, now: Element, read_back: str | None, option: str) -> Choice:
    """What a select shows after an option was chosen. `read_back` is the driver's."""
    values = [line for line in (now.value, *(read_back or "").split("\n")) if line]
    listed = [piece for line in values for piece in line.split(", ") if piece in now.options]
    pieces = listed if now.options else [piece for line in values for piece in line.split(", ")]
    if any(
        same(option, t) for each in (*values, *pieces) for t in (each, _ENUMERATOR.sub("", each))
    ):
        return Choice.SHOWN
    is_a_prompt = now.options[:1] == [now.value] and _PROMPT.search(now.value)
    if (read_back == "" or is_a_prompt) and now.value == before.value:
        return Choice.EMPTIED
    if now.options:
        return Choice.OTHER
    if read_back is None and now.role != tree_pb2.ROLE_FIELD:
        return Choice.SHOWN if states(now.value, option) else Choice.OTHER
    if read_back is None:
        return Choice.OTHER
    new = (each for each in values if not has_phrase(before.value, each))
    related = any(has_phrase(each, option) or has_phrase(option, each) for each in new)
    return Choice.REWORDED if related else Choice.OTHER


def typing_error(real: str, shown: str, value: str, appended: bool, screen: Screen) -> str | None:
    """How a field's value differs from what was typed. `shown` is that with secrets redacted."""
    if _MASK.fullmatch(value) and value != real:
        lengths = {len(real), len(real.encode("utf-16-le")) // 2}
        fits = len(value) >= len(real) if appended else len(value) in lengths
        return None if fits else f"holds {len(value)} characters, not the {len(real)} typed"
    wanted, held = _bare(shown), _bare(value)
    if normalize(value) == normalize(shown) or (appended and contains(value, shown)):
        return None
    if wanted and (held == wanted or _same_number(held, wanted)) and _signs_agree(value, shown):
        return None
    if len(meant := moments(shown)) == 1 and meant[0] in moments(value):
        return None
    boxes = [
        e.value for e in screen.elements if e.role == tree_pb2.ROLE_FIELD and len(e.value) == 1
    ]
    if len(value) == 1 < len(real) and "".join(boxes) == real:
        return None
    if shown != real:
        return "does not hold the secret that was typed"
    return f'holds "{shorten(value)}" after "{shorten(shown)}" was typed'


def replacing_error(before: str, old: str, new: str, values: list[str]) -> str | None:
    """How a field differs from what it held, with that piece replaced. An editor may re-indent."""
    wanted = "".join(before.replace(old, new).split())
    if any("".join(value.split()) == wanted for value in values):
        return None
    return f'holds "{shorten(values[0])}" after a piece of it was replaced'


def _bare(text: str) -> str:
    return _FORMATTING.sub("", normalize(text))


def _same_number(one: str, other: str) -> bool:
    """Whether they differ only by zeros after the decimal point, as 5 and 5.00 do."""
    first, second = (re.fullmatch(r"(\d+)(?:\.(\d*?)0*)?", text) for text in (one, other))
    return bool(first and second and first.groups("") == second.groups(""))


def _signs_agree(one: str, other: str) -> bool:
    return one.lstrip().startswith("-") == other.lstrip().startswith("-")
