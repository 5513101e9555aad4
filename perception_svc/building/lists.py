"""Finds a screen's lists and tables, from markup or from repeated structure."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby, pairwise

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import is_volatile, tokens
from trodden_core.datamodel.roles import BUTTONS, FORM_CONTROLS, TEXTS, TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_MOST_WIDGETS_IN_A_GUESSED_ROW = 20
MOST_WIDGETS_READ = 40
_ITEM_TOKENS = frozenset({"item", "entry", "result", "tile"})
_HEADER_TOKENS = frozenset({"thead", "th", "columnheader", "sortable", "sorted"})
_HEADER_ROW_TOKENS = frozenset({"head", "header", "headers", "headings"})
_LIST_TOKENS = frozenset({"list", "items", "results", "entries", "rows"})
_ENTRIES = FORM_CONTROLS - TOGGLES
_STRIPES = frozenset({"odd", "even", "active", "selected", "current", "unread", "done"})
_CARD_TOKENS = frozenset({"card", "tile", "col", "item"})
_LEADS = (pb.ROLE_HEADING, pb.ROLE_IMAGE)
_NOT_ROWS = frozenset(
    {pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR, pb.ROLE_SECTION, pb.ROLE_ROW}
)


@dataclass(slots=True, eq=False)
class Row:
    widgets: list[Widget]
    siblings: "list[Row]"
    view: View | None = None
    declared: bool = False
    outer: "Row | None" = None
    kept: bool = True
    """Its texts tell its widgets from those of the other rows."""
    counted: bool = True
    """It is an item, and no header, total, caption, paragraph or part of a form."""
    in_a_table: bool = False
    lone: bool = False
    """It is the only card in a place for several, so its widgets are in no numbered list."""
    texts: list[str] = field(default_factory=list)
    cells: list[View] = field(default_factory=list)
    """The views that it is made of, if it has none of its own."""

    @property
    def first(self) -> int:
        return (self.view or self.cells[0]).order

    @property
    def end(self) -> int:
        return (self.view or self.cells[-1]).end

    @property
    def box(self) -> Box:
        return self.view.box if self.view else reduce(Box.union, (each.box for each in self.cells))


class _Contents:
    def __init__(self, widgets: list[Widget]) -> None:
        self._widgets = widgets
        self._orders = [widget.view.order for widget in self._widgets]

    def count(self, view: View) -> int:
        return bisect_left(self._orders, view.end) - bisect_left(self._orders, view.order)

    def of(self, view: View) -> list[Widget]:
        start = bisect_left(self._orders, view.order)
        return self._widgets[start : start + min(self.count(view), MOST_WIDGETS_READ)]


def find_rows(widgets: list[Widget], page: Page) -> dict[View, Row]:
    contents = _Contents(widgets)
    lists: dict[object, list[Row]] = {}
    rows: dict[View, Row] = {}
    grid_lines: set[View] = set()

    for view in page.views:
        web_row = page.web and view.role == pb.ROLE_ROW
        if not view.content or not view.children or (web_row and _is_table_row(view)):
            continue
        if view in grid_lines:
            continue
        children = [child for child in view.children if contents.count(child)]
        for lines in _grids(children, contents) if page.web else ():
            grid_lines.update(lines)
            cards = lists.setdefault(lines[0], [])
            for card in (card for line in lines for card in line.children if contents.count(card)):
                rows[card] = Row(contents.of(card), cards, card)
                cards.append(rows[card])
        children = [child for child in children if child not in grid_lines]
        declared = [child for child in children if child.role == pb.ROLE_ROW]
        if view.role == pb.ROLE_LIST and not page.web:
            declared = [child for child in children if child.role not in _NOT_ROWS - {pb.ROLE_ROW}]
        for group in [declared] if declared else _repeated(view, children, contents, page):
            # Declared rows may be spread over several containers, as a table's head and body.
            around = (v for v in (view, *view.ancestors(2)) if v.role == pb.ROLE_LIST)
            siblings = lists.setdefault(next(around, view) if declared else tuple(group), [])
            for child in group:
                rows[child] = Row(contents.of(child), siblings, child, bool(declared))
                siblings.append(rows[child])
        card = children[0] if page.web and len(children) == 1 else None
        if card and card not in rows and _is_lone_card(card, contents):
            rows[card] = Row(contents.of(card), [], card, lone=True)
            rows[card].siblings.append(rows[card])
    for siblings in lists.values():
        _keep_items(siblings, page)
    return rows


def _is_table_row(view: View) -> bool:
    first, last = view.children[0].box, view.children[-1].box
    return view.children[0].role != pb.ROLE_ROW and first.level_with(last)


def _repeated(
    parent: View, children: list[View], contents: _Contents, page: Page
) -> list[list[View]]:
    if len(children) == 1:
        return [children] if _marked_as_items(parent, children, contents, page) else []
    groups: dict[tuple[object, ...], list[View]] = {}
    for child in children:
        if _may_be_a_row(child, contents):
            key = tokens(child.node.key)[:1]
            groups.setdefault((child.role, child.clickable, child.kind, key), []).append(child)
    found = [
        group
        for group in groups.values()
        if (len(group) > 1 and _is_list(group, [contents.of(view) for view in group]))
        or _marked_as_items(parent, group, contents, page)
    ]
    return _with_their_like(found, children, contents) if page.web else found


def _shape(view: View) -> tuple[object, ...]:
    return (
        view.box.width,
        view.role,
        *((each.role, each.kind) for each in view.children[:2]),
    )


def _with_their_like(
    groups: list[list[View]], children: list[View], contents: _Contents
) -> list[list[View]]:
    """A row may be larger than the rest, or have a class of its own, such as "odd" or "active"."""
    shapes: dict[tuple[object, ...], list[View]] = {}
    for child in children:
        if len(child.children) > 1 and child.role not in _NOT_ROWS:
            shapes.setdefault(_shape(child), []).append(child)
    merged: dict[View, list[View]] = {}
    for group in groups:
        like = [each for each in shapes.get(_shape(group[0]), []) if _are_kin(each, group[0])]
        rows = sorted({*group, *like}, key=lambda view: view.order)
        merged.setdefault(rows[0], rows)
    if not groups:
        striped = [v for v in children if v.kind and v.kind[0] in _STRIPES]
        if len(striped) > 1 and _is_list(striped, [contents.of(view) for view in striped]):
            return [striped]
    return list(merged.values())


def _are_kin(view: View, row: View) -> bool:
    if not _HEADER_ROW_TOKENS.isdisjoint(view.markup) or "footer" in view.markup:
        return False
    own, other = (set(each.node.class_name.split()) for each in (view, row))
    return bool(own & other or (own | other and own | other <= _STRIPES))


def _grids(children: list[View], contents: _Contents) -> list[list[View]]:
    """The runs of views that each hold one line of a grid of cards."""

    def cards(line: View) -> list[View]:
        return [card for card in line.children if contents.count(card)]

    def kind(line: View) -> object:
        own = cards(line) if line.role == pb.ROLE_UNSPECIFIED else []
        shapes = {(*_shape(card)[1:], card.kind, card.box.width // 4) for card in own}
        return (line.kind, *shapes) if len(shapes) == 1 and own[0].children else line

    found = []
    for _, run in groupby(children if len(children) > 1 else (), kind):
        lines = list(run)
        *full, last = (len(cards(line)) for line in lines)
        if len(set(full)) != 1 or not 1 < full[0] >= last:
            continue
        members = [contents.of(card) for line in lines for card in cards(line)]
        if all(map(_is_a_card, members)) and (
            last < full[0] or recurs(members, ()) or _is_table_row(lines[0])
        ):
            found.append(lines)
    return found


def _is_a_card(widgets: list[Widget]) -> bool:
    if any(widget.role in _ENTRIES for widget in widgets):
        return False
    rich = len(widgets) > 1 or len(widgets[0].texts) > 1
    return rich and any(widget.interactive or widget.role in _LEADS for widget in widgets)


def _may_be_a_row(view: View, contents: _Contents) -> bool:
    holds_rows = bool(view.children) and view.children[0].role == pb.ROLE_ROW
    small = contents.count(view) <= _MOST_WIDGETS_IN_A_GUESSED_ROW
    return small and view.role not in _NOT_ROWS and not holds_rows


def _is_list(views: list[View], members: list[list[Widget]]) -> bool:
    stacked = not any(one.box.level_with(other.box) for one, other in pairwise(views))
    if all(len(widgets) == 1 and len(widgets[0].texts) < 2 for widgets in members):
        tappable = all(w[0].interactive and not w[0].editable for w in members)
        return tappable and stacked and len(views) >= 3
    # The same fields under different headings are sections of a form.
    ignored = _ENTRIES if members[0][0].role == pb.ROLE_HEADING else frozenset()
    heights = sorted(view.box.height for view in views)
    if recurs(members, ignored):
        return heights[-1] <= 4 * heights[0]
    if any(widget.role in _ENTRIES for widgets in members for widget in widgets):
        return False
    # A link within a sentence does not make that sentence an item.
    titled = all(widgets[0].interactive or widgets[0].role in _LEADS for widgets in members)
    if not titled and all(any(w.interactive and w.view.node.inline for w in ws) for ws in members):
        return False
    shapes = Counter(
        tuple(dict.fromkeys((widget.role, len(widget.texts) > 1) for widget in widgets))
        for widgets in members
    )
    alike = 2 * max(shapes.values()) > len(views) and heights[-1] <= 3 * heights[0]
    tappable = all(any(widget.interactive for widget in widgets) for widgets in members)
    if not tappable and len(views) == 2:
        return alike and stacked and len(members[0]) == len(members[1])
    widths = sorted(view.box.width for view in views)
    return alike and (stacked or widths[-1] < 1.1 * widths[0])


def identity(widget: Widget) -> tuple[int, str]:
    return widget.role, normalize(widget.label) or widget.icon or widget.view.node.key


def _marked_as_items(parent: View, views: list[View], contents: _Contents, page: Page) -> bool:
    """A list with one row repeats nothing, so only its markup can tell."""
    if not any(view.node.key or (page.web and view.node.class_name) for view in (parent, views[0])):
        return False

    def markup(view: View) -> tuple[str, ...]:
        return tokens(f"{view.node.key} {view.node.class_name * page.web}")

    own = markup(views[0])
    listed = not _LIST_TOKENS.isdisjoint(markup(parent)[-1:]) and len(views) == len(parent.children)
    if not (listed or not _ITEM_TOKENS.isdisjoint(own[-1:])) or "form" in own:
        return False
    controls = (widget for widget in contents.of(views[0]) if widget.interactive)
    return _may_be_a_row(views[0], contents) and any(w.role not in _ENTRIES for w in controls)


def _is_lone_card(view: View, contents: _Contents) -> bool:
    """Whether it is a titled card at the start of a line that has room for more."""
    outer = view.parent.box if view.parent else view.box
    room = 1.9 * view.box.width < outer.width and view.box.left - outer.left < 40
    if not room or view.box.height < 60 or not _may_be_a_row(view, contents):
        return False
    widgets = contents.of(view)
    marks = (*view.markup, *view.children[0].markup) if view.children else ()
    linked = any(widget.interactive and widget.texts for widget in widgets)
    titled = any(widget.titled for widget in widgets)
    return linked and titled and _is_a_card(widgets) and not _CARD_TOKENS.isdisjoint(marks)


def _is_form(rows: list[Row]) -> bool:
    """Forms are often marked up as lists, but no control recurs in their rows."""
    entries = [row for row in rows if any(widget.role in _ENTRIES for widget in row.widgets)]
    if len(rows) == 1:
        return bool(entries) and all(w.editable for w in rows[0].widgets if w.interactive)
    return 3 * len(entries) >= len(rows) and not recurs([row.widgets for row in entries], ())


def is_toolbar(rows: list[Row]) -> bool:
    """Bare links or buttons side by side are tools, filters or page numbers."""
    bare = all(
        len(row.widgets) == 1
        and row.widgets[0].interactive
        and len(row.widgets[0].texts) < 2
        and not any(part.role == pb.ROLE_IMAGE for part in row.widgets[0].parts)
        for row in rows
    )
    first = rows[0].view
    if not bare or first is None or first.parent is None:
        return False
    return 2 * first.box.width < first.parent.box.width


def _heads_a_table(first: Row, others: list[Row], page: Page) -> bool:
    view, second = first.view, others[0].view if others else None
    if not view or not second or len(view.children) < 2:
        return False
    if view.parent is not second.parent and all(
        row.view.parent is second.parent for row in others if row.view
    ):
        return True
    cells = page.below(view)[:30]
    if any(not _HEADER_TOKENS.isdisjoint(tokens(cell.node.class_name)) for cell in cells):
        return True
    plain = all(w.role in TEXTS | TOGGLES and not is_volatile(w.label) for w in first.widgets)
    columns = len(view.children) == len(second.children) and _is_table_row(view)
    return plain and columns and all(any(w.role in BUTTONS for w in row.widgets) for row in others)


def _keep_items(rows: list[Row], page: Page) -> None:
    """Column headings, dividers and the captions between groups of rows are no items."""
    if page.web:
        if rows[0].declared and (_is_form(rows) or is_toolbar(rows)):
            form = _is_form(rows)
            for row in rows:
                row.kept, row.counted = False, not form
        elif rows[0].declared:
            rows[0].kept = rows[0].counted = not _heads_a_table(rows[0], rows[1:], page)
            for row in rows[:3]:
                if row.view and not _HEADER_ROW_TOKENS.isdisjoint(tokens(row.view.node.class_name)):
                    row.kept = row.counted = False
        return
    tappable = sum(any(widget.interactive for widget in row.widgets) for row in rows)
    labelled = sum(any(widget.label for widget in row.widgets) for row in rows)
    for row in rows:
        only = row.widgets[0] if len(row.widgets) == 1 else None
        if only and only.role in TEXTS and 2 * tappable >= len(rows):
            row.kept = row.counted = False
            only.role = pb.ROLE_HEADING
        elif only and 2 * labelled >= len(rows):
            row.kept = row.counted = bool(only.label) or only.editable


def recurs(members: list[list[Widget]], ignored: Container[int]) -> bool:
    """Whether most of them have the same control."""
    counts = Counter(
        name
        for widgets in members
        for name in {identity(w) for w in widgets if w.interactive and w.role not in ignored}
    )
    return 2 * max(counts.values(), default=0) > max(2, len(members))
