"""Reads a screen's text as lines, and detects a loading screen."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import readable, tokens
from trodden_core.datamodel.roles import PICTURES, TEXTS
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
            lines[-1].text += " " * (node.apart or _is_another_link(view, lines[-1])) + node.text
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


def continued_lines(lines: list[Line], widgets: dict[View, Widget], page: Page) -> list[int]:
    """The indices of the lines that go on with the row or the sentence of the line before."""
    rows = [_row_of(line.views[0], widgets) for line in lines]
    sizes = Counter(rows)
    level = [a.views[-1].box.level_with(b.views[0].box) for a, b in pairwise(lines)]
    level = [False, *level, False]
    continued = []
    for at in range(1, len(lines)):
        # Two runs of cells, one under the other, are two rows of a grid.
        in_a_grid = level[at - 1] and not level[at] and level[at + 1]
        in_a_row = rows[at] and sizes[rows[at]] <= _MOST_LINES_IN_A_ROW and not in_a_grid
        if rows[at] == rows[at - 1] and (
            in_a_row or _goes_on(lines[at - 1], lines[at], widgets, page)
        ):
            continued.append(at)
    return continued


def _row_of(view: View, widgets: dict[View, Widget]) -> object:
    if (widget := widgets.get(view)) and widget.item:
        return widget.list_number, widget.item
    return next((v for v in (view, *view.ancestors(6)) if v.role == pb.ROLE_ROW), None)


def _goes_on(before: Line, line: Line, widgets: dict[View, Widget], page: Page) -> bool:
    one, other = before.views[-1], line.views[0]
    if one.layer is not other.layer:
        return False
    if before.views is line.views:
        one_cell = not page.web
    else:
        owner = widgets.get(one)
        one_cell = (
            one.box.level_with(other.box)
            or (owner is not None and owner is widgets.get(other))
            or bool(one.parent and one.parent.role == pb.ROLE_HEADING and one.parent.holds(other))
        )
    if one_cell:
        return True
    if other.box.top - one.box.bottom > min(one.box.height, other.box.height):
        return False
    wrapped = before.text[0].isupper() and before.text[-1].isalnum() and line.text[0].islower()
    return wrapped or before.text[-1] in ",，:："


def is_loading(widgets: list[Widget], views: list[View], page: Page) -> bool:
    """Whether, its bars and title aside, the screen shows nothing but that it is busy."""
    content = [w for w in widgets if not w.navigation and w.role not in PICTURES]
    if len(content) > 3:
        return False
    waiting = [widget for widget in content if widget.role in TEXTS and says_wait(widget.label)]
    spinning = any(_is_spinner(view, page) for view in views)
    rest = [widget for widget in content if widget not in waiting]
    if spinning:
        rest = [w for w in rest if not _TRAILS_OFF.search(w.label) or w.interactive]
    only_a_title = len(rest) <= 1 and all(widget.role == pb.ROLE_HEADING for widget in rest)
    return (spinning or bool(waiting)) and only_a_title


def says_wait(text: str) -> bool:
    meanings = lexicon()
    brief = len(meanings.words(text)) == 1 or bool(_TRAILS_OFF.search(text))
    return brief and meanings.means(text, "loading")


def _is_spinner(view: View, page: Page) -> bool:
    if view.role == pb.ROLE_PROGRESS:
        return not view.node.value
    marked = page.web and not _SPINNER_TOKENS.isdisjoint(tokens(view.node.class_name))
    return marked and not view.children and not view.node.offscreen


def _is_another_link(view: View, line: Line) -> bool:
    """Two links that touch are two words, as a tag and its count are."""
    seam = line.text[-1:] + view.node.text[:1]
    return view.role == line.views[-1].role == pb.ROLE_LINK and seam.isascii() and seam.isalnum()
