"""Finds a screen's lists and tables, from markup or from repeated structure."""

from dataclasses import dataclass, field
from functools import reduce

from perception_svc.building.repetition import (
    ENTRIES,
    HEADER_ROW_TOKENS,
    NOT_ROWS,
    WidgetIndex,
    grids,
    is_table_row,
    marked_cards,
    recurs,
    repeated,
)
from perception_svc.building.view import CELLS, View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import is_volatile, tokens
from trodden_core.datamodel.roles import BUTTONS, TEXTS, TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_HEADER_TOKENS = frozenset({"thead", "th", "columnheader", "sortable", "sorted"})
_BAR_TOKENS = frozenset({"nav", "tabs", "toolbar", "menubar"})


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
    numbered: bool = True
    """Its widgets have its place in its list. A lone card or a titled section gives them none."""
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


def find_rows(widgets: list[Widget], page: Page) -> dict[View, Row]:
    contents = WidgetIndex(widgets, page)
    lists: dict[object, list[Row]] = {}
    rows: dict[View, Row] = {}
    grid_lines: set[View] = set()

    for view in page.views:
        web_row = page.web and view.role == pb.ROLE_ROW
        if not view.content or not view.children or (web_row and is_table_row(view)):
            continue
        if view in grid_lines:
            continue
        children = [child for child in view.children if contents.count(child)]
        for lines in grids(children, contents) if page.web and len(children) > 1 else ():
            grid_lines.update(lines)
            cards = lists.setdefault(lines[0], [])
            for card in (card for line in lines for card in line.children if contents.count(card)):
                rows[card] = Row(contents.of(card), cards, card)
                cards.append(rows[card])
        children = [child for child in children if child not in grid_lines]
        declared = [child for child in children if child.role == pb.ROLE_ROW]
        if view.role == pb.ROLE_LIST and not page.web:
            declared = [child for child in children if child.role not in NOT_ROWS - {pb.ROLE_ROW}]
        for group in [declared] if declared else repeated(view, children, contents, page):
            # Declared rows may be spread over several containers, as a table's head and body.
            around = (v for v in (view, *view.ancestors(2)) if v.role == pb.ROLE_LIST)
            siblings = lists.setdefault(next(around, view) if declared else tuple(group), [])
            for child in group:
                rows[child] = Row(contents.of(child), siblings, child, bool(declared))
                siblings.append(rows[child])
        if page.web and not any(child in rows for child in children):
            for card in marked_cards(children, contents):
                cards = lists.setdefault((view, "marked"), [])
                rows[card] = Row(contents.of(card), cards, card, numbered=False)
                cards.append(rows[card])
    for siblings in lists.values():
        _keep_items(siblings, page)
    return rows


def _is_form(rows: list[Row]) -> bool:
    """Forms are often marked up as lists, but no control recurs in their rows."""
    entries = [row for row in rows if any(widget.role in ENTRIES for widget in row.widgets)]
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
    if first is None or first.parent is None:
        return False
    # A bar that says what it is may also hold a search box, or a menu that is open.
    marked = (
        not _BAR_TOKENS.isdisjoint(first.parent.markup)
        and len(rows) > 1
        and first.box.level_with(rows[1].box)
        and all(widget.interactive for row in rows for widget in row.widgets)
        and 2 * sum(len(row.widgets) == 1 for row in rows) > len(rows)
    )
    return (bare or marked) and 2 * first.box.width < first.parent.box.width


def lay_out_a_page(rows: list[View], page: Page) -> bool:
    """A table's few rows, of which one is a large part of the screen, with a heading or a form."""
    of_cells = (row for row in rows if row.children and row.children[0].node.landmark in CELLS)
    large = (row for row in of_cells if 3 * row.box.area > page.area)
    parts = (part for row in large for part in page.below(row)[1:])
    return len(rows) <= 3 and any(part.role in (pb.ROLE_HEADING, pb.ROLE_FORM) for part in parts)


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
    columns = len(view.children) == len(second.children) and is_table_row(view)
    return plain and columns and all(any(w.role in BUTTONS for w in row.widgets) for row in others)


def _keep_items(rows: list[Row], page: Page) -> None:
    """Column headings, dividers and the captions between groups of rows are no items."""
    if page.web:
        if rows[0].declared and lay_out_a_page([row.view for row in rows if row.view], page):
            for row in rows:
                row.kept = row.counted = False
        elif rows[0].declared and (_is_form(rows) or is_toolbar(rows)):
            form = _is_form(rows)
            for row in rows:
                row.kept, row.counted = False, not form
        elif rows[0].declared:
            first = rows[0]
            first.kept = not _heads_a_table(first, rows[1:], page)
            first.counted = first.kept or not (
                first.view and first.view.children[0].node.landmark in CELLS
            )
            for row in rows[:3]:
                if row.view and not HEADER_ROW_TOKENS.isdisjoint(tokens(row.view.node.class_name)):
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
