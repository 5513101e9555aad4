"""The text of a screen as a person reads it, and whether there is any yet."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from perception_svc.building.things import Thing
from perception_svc.building.views import TEXTS, Page, View
from perception_svc.wording import readable, tokens
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2 as pb

_SPINNER_TOKENS = frozenset({"spinner", "loader", "loading", "skeleton", "shimmer"})
_TRAILS_OFF = re.compile(r"(\.\.\.|…)$")
_MOST_LINES_IN_A_ROW = 30
"""A row with more is a page that was laid out as a table."""


@dataclass(slots=True)
class Line:
    text: str
    views: list[View]


def read_lines(views: Iterable[View], *, web: bool) -> list[Line]:
    """Phone toolkits put text in a node's name. On the web a name is never drawn."""
    lines: list[Line] = []
    described: View | None = None
    for view in views:
        node = view.node
        if lines and node.inline:
            lines[-1].text += " " * node.apart + node.text
            lines[-1].views.append(view)
        elif view.text:
            repeated = described and described.holds(view) and view.text == described.name
            if not repeated:
                lines.append(Line(node.text, [view]))
        if not web and view.name and view.name not in (view.text, node.hint):
            if not (described and described.holds(view) and view.name == described.name):
                lines.append(Line(node.name, [view]))
            described = view
    return [
        Line(text, line.views)
        for line in lines
        for raw in line.text.splitlines()
        if (text := readable(raw))
    ]


def continued_lines(lines: list[Line], things: dict[View, Thing], page: Page) -> list[int]:
    """The indices of the lines that go on with the row or the sentence of the line before."""
    rows = [_row_of(line.views[0], things) for line in lines]
    sizes = Counter(rows)
    level = [a.views[-1].box.level_with(b.views[0].box) for a, b in pairwise(lines)]
    level = [False, *level, False]
    continued = []
    for at in range(1, len(lines)):
        # Two runs of cells, one under the other, are two rows of a grid.
        in_a_grid = level[at - 1] and not level[at] and level[at + 1]
        in_a_row = rows[at] and sizes[rows[at]] <= _MOST_LINES_IN_A_ROW and not in_a_grid
        if rows[at] == rows[at - 1] and (
            in_a_row or _goes_on(lines[at - 1], lines[at], things, page)
        ):
            continued.append(at)
    return continued


def _row_of(view: View, things: dict[View, Thing]) -> object:
    if (thing := things.get(view)) and thing.item:
        return thing.list_number, thing.item
    return next((v for v in (view, *view.ancestors(6)) if v.role == pb.ROLE_ROW), None)


def _goes_on(before: Line, line: Line, things: dict[View, Thing], page: Page) -> bool:
    one, other = before.views[-1], line.views[0]
    if one.layer is not other.layer:
        return False
    if before.views is line.views:
        one_cell = not page.web
    else:
        owner = things.get(one)
        one_cell = (
            one.box.level_with(other.box)
            or (owner is not None and owner is things.get(other))
            or bool(one.parent and one.parent.role == pb.ROLE_HEADING and one.parent.holds(other))
        )
    if one_cell:
        return True
    if other.box.top - one.box.bottom > min(one.box.height, other.box.height):
        return False
    wrapped = before.text[0].isupper() and before.text[-1].isalnum() and line.text[0].islower()
    return wrapped or before.text[-1] in ",，:："


def is_loading(things: list[Thing], views: list[View], page: Page) -> bool:
    """Whether, its bars and title aside, the screen shows nothing but that it is busy."""
    content = [
        thing
        for thing in things
        if not thing.navigation and thing.role not in (pb.ROLE_IMAGE, pb.ROLE_PROGRESS)
    ]
    if len(content) > 3:
        return False
    waiting = [thing for thing in content if thing.role in TEXTS and says_wait(thing.label)]
    spinning = any(_spins(view, page) for view in views)
    rest = [thing for thing in content if thing not in waiting]
    if spinning:
        rest = [thing for thing in rest if not _TRAILS_OFF.search(thing.label) or thing.interactive]
    only_a_title = len(rest) <= 1 and all(thing.role == pb.ROLE_HEADING for thing in rest)
    return (spinning or bool(waiting)) and only_a_title


def says_wait(text: str) -> bool:
    meanings = lexicon()
    brief = len(meanings.words(text)) == 1 or bool(_TRAILS_OFF.search(text))
    return brief and meanings.means(text, "loading")


def _spins(view: View, page: Page) -> bool:
    if view.role == pb.ROLE_PROGRESS:
        return not view.node.value
    marked = page.web and not _SPINNER_TOKENS.isdisjoint(tokens(view.node.class_name))
    return marked and not view.children and not view.node.offscreen
