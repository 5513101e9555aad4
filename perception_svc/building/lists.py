"""Finds the lists of a screen, whether declared or merely repeated, and their items."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise

from perception_svc.building.things import Thing
from perception_svc.building.views import BUTTONS, INPUTS, TEXTS, TOGGLES, Page, View
from perception_svc.wording import tokens, volatile
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_MOST_THINGS_IN_A_GUESSED_ROW = 20
MOST_THINGS_READ = 40
_ITEM_TOKENS = frozenset({"item", "entry", "result", "tile"})
_HEADER_TOKENS = frozenset({"thead", "th", "columnheader", "sortable", "sorted"})
_HEADER_ROW_TOKENS = frozenset({"head", "header", "headers", "headings"})
_LIST_TOKENS = frozenset({"list", "items", "results", "entries", "rows"})
_ENTRIES = INPUTS - TOGGLES
_NOT_ROWS = frozenset(
    {pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR, pb.ROLE_SECTION, pb.ROLE_ROW}
)


@dataclass(slots=True, eq=False)
class Row:
    things: list[Thing]
    siblings: "list[Row]"
    view: View | None = None
    declared: bool = False
    outer: "Row | None" = None
    kept: bool = True
    texts: list[str] = field(default_factory=list)


class _Contents:
    def __init__(self, things: list[Thing]) -> None:
        self._things = sorted(things, key=lambda thing: thing.view.order)
        self._orders = [thing.view.order for thing in self._things]

    def count(self, view: View) -> int:
        return bisect_left(self._orders, view.end) - bisect_left(self._orders, view.order)

    def of(self, view: View) -> list[Thing]:
        start = bisect_left(self._orders, view.order)
        return self._things[start : start + min(self.count(view), MOST_THINGS_READ)]


def find_rows(things: list[Thing], page: Page) -> dict[View, Row]:
    contents = _Contents(things)
    lists: dict[object, list[Row]] = {}
    rows: dict[View, Row] = {}

    def add(owner: object, view: View, *, declared: bool) -> None:
        siblings = lists.setdefault(owner, [])
        rows[view] = Row(contents.of(view), siblings, view, declared)
        siblings.append(rows[view])

    for view in page.views:
        if (
            not view.content
            or not view.children
            or (view.role == pb.ROLE_ROW and page.web and _is_table_row(view))
        ):
            continue
        children = [child for child in view.children if contents.count(child)]
        declared = [child for child in children if child.role == pb.ROLE_ROW]
        if view.role == pb.ROLE_LIST and not page.web:
            declared = [child for child in children if child.role not in _NOT_ROWS - {pb.ROLE_ROW}]
        if declared:
            owner = next((v for v in (view, *view.ancestors(2)) if v.role == pb.ROLE_LIST), view)
            for child in declared:
                add(owner, child, declared=True)
        else:
            for number, group in enumerate(_repeated(view, children, contents, page)):
                for child in group:
                    add((view, number), child, declared=False)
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
            kind = tokens(child.node.class_name.partition(" ")[0])
            key = tokens(child.node.key)[:1]
            groups.setdefault((child.role, child.clickable, kind, key), []).append(child)
    return [
        group
        for group in groups.values()
        if (len(group) > 1 and _is_list(group, [contents.of(view) for view in group]))
        or _marked_as_items(parent, group, contents, page)
    ]


def _may_be_a_row(view: View, contents: _Contents) -> bool:
    holds_rows = bool(view.children) and view.children[0].role == pb.ROLE_ROW
    small = contents.count(view) <= _MOST_THINGS_IN_A_GUESSED_ROW
    return small and view.role not in _NOT_ROWS and not holds_rows


def _is_list(views: list[View], members: list[list[Thing]]) -> bool:
    stacked = not any(one.box.level_with(other.box) for one, other in pairwise(views))
    if all(len(things) == 1 and len(things[0].texts) < 2 for things in members):
        tappable = all(t[0].interactive and t[0].role not in INPUTS for t in members)
        return tappable and stacked and len(views) >= 3
    # The same fields under different headings are sections of a form.
    ignored = _ENTRIES if members[0][0].role == pb.ROLE_HEADING else frozenset()
    heights = sorted(view.box.height for view in views)
    if _recurs(members, ignored):
        return heights[-1] <= 4 * heights[0]
    if any(thing.role in _ENTRIES for things in members for thing in things):
        return False
    # A link within a sentence does not make that sentence an item.
    if all(any(t.interactive and t.view.node.inline for t in things) for things in members):
        return False
    shapes = Counter(
        tuple(dict.fromkeys((thing.role, len(thing.texts) > 1) for thing in things))
        for things in members
    )
    alike = 2 * max(shapes.values()) > len(views) and heights[-1] <= 3 * heights[0]
    tappable = all(any(thing.interactive for thing in things) for things in members)
    if not tappable and len(views) == 2:
        return alike and stacked and len(members[0]) == len(members[1])
    widths = sorted(view.box.width for view in views)
    return alike and (stacked or widths[-1] < 1.1 * widths[0])


def identity(thing: Thing) -> tuple[int, str]:
    return thing.role, normalize(thing.label) or thing.icon or thing.view.node.key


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
    things = contents.of(views[0])
    if not _may_be_a_row(views[0], contents):
        return False
    return any(thing.interactive for thing in things) and not all(
        thing.role in _ENTRIES for thing in things if thing.interactive
    )


def _is_form(rows: list[Row]) -> bool:
    """Forms are often marked up as lists, but no control recurs in their rows."""
    entries = [row for row in rows if any(thing.role in _ENTRIES for thing in row.things)]
    if len(rows) == 1:
        return bool(entries) and all(t.role in INPUTS for t in rows[0].things if t.interactive)
    return 3 * len(entries) >= len(rows) and not _recurs([row.things for row in entries], ())


def _is_toolbar(rows: list[Row]) -> bool:
    """Bare links or buttons side by side are tools, filters or page numbers."""
    bare = all(
        len(row.things) == 1
        and row.things[0].interactive
        and len(row.things[0].texts) < 2
        and not any(part.role == pb.ROLE_IMAGE for part in row.things[0].parts)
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
    plain = all(
        thing.role in TEXTS | TOGGLES and not volatile(thing.label) for thing in first.things
    )
    columns = len(view.children) == len(second.children) and _is_table_row(view)
    return plain and columns and all(any(t.role in BUTTONS for t in row.things) for row in others)


def _keep_items(rows: list[Row], page: Page) -> None:
    """Column headings, dividers and the captions between groups of rows are no items."""
    if page.web:
        if rows[0].declared and (_is_form(rows) or _is_toolbar(rows)):
            for row in rows:
                row.kept = False
        elif rows[0].declared:
            rows[0].kept = not _heads_a_table(rows[0], rows[1:], page)
            for row in rows[:3]:
                if row.view and not _HEADER_ROW_TOKENS.isdisjoint(tokens(row.view.node.class_name)):
                    row.kept = False
        return
    tappable = sum(any(thing.interactive for thing in row.things) for row in rows)
    labelled = sum(any(thing.label for thing in row.things) for row in rows)
    for row in rows:
        only = row.things[0] if len(row.things) == 1 else None
        if only and only.role in TEXTS and 2 * tappable >= len(rows):
            row.kept, only.role = False, pb.ROLE_HEADING
        elif only and 2 * labelled >= len(rows):
            row.kept = bool(only.label) or only.role in INPUTS


def _recurs(members: list[list[Thing]], ignored: Container[int]) -> bool:
    """Whether most of them have the same control."""
    counts = Counter(
        name
        for things in members
        for name in {identity(t) for t in things if t.interactive and t.role not in ignored}
    )
    return 2 * max(counts.values(), default=0) > max(2, len(members))
