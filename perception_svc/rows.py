"""Finds the lists of a screen, declared or merely repeated, and the texts that name each row."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from perception_svc.things import Thing
from perception_svc.views import INPUTS, TEXTS, TOGGLES, Page, View
from perception_svc.wording import caption, distinct, tokens, wordy
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

MOST_TEXTS = 8
_MOST_THINGS_IN_A_GUESSED_ROW = 20
_MOST_THINGS_READ = 40
_ITEM_TOKENS = frozenset({"item", "entry", "result", "tile"})
_LIST_TOKENS = frozenset({"list", "items", "results", "entries", "rows"})
_NOT_ROWS = frozenset(
    {pb.ROLE_LIST, pb.ROLE_FORM, pb.ROLE_NAVIGATION, pb.ROLE_BAR, pb.ROLE_SECTION, pb.ROLE_ROW}
)


@dataclass(slots=True, eq=False)
class _Row:
    things: list[Thing]
    siblings: "list[_Row]"
    view: View | None = None
    declared: bool = False
    outer: "_Row | None" = None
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
        return self._things[start : start + min(self.count(view), _MOST_THINGS_READ)]


def mark_rows(things: list[Thing], page: Page) -> None:
    rows = _find_rows(page, _Contents(things))
    placed = _place(things, rows, page)
    placed |= _flat_rows([thing for thing in things if thing not in placed])
    numbers: dict[int, int] = {}
    items: dict[_Row, int] = {}
    for thing in things:
        if row := placed.get(thing):
            if id(row.siblings) not in numbers:
                numbers[id(row.siblings)] = len(numbers) + 1
                kept = [each for each in row.siblings if each.kept]
                items |= {each: item for item, each in enumerate(kept, 1)}
                _name_rows(kept)
            thing.list_number, thing.item = numbers[id(row.siblings)], items[row]
            thing.row = row.texts


def _find_rows(page: Page, contents: _Contents) -> dict[View, _Row]:
    lists: dict[object, list[_Row]] = {}
    rows: dict[View, _Row] = {}

    def add(owner: object, view: View, *, declared: bool) -> None:
        siblings = lists.setdefault(owner, [])
        rows[view] = _Row(contents.of(view), siblings, view, declared)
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
        _drop_headers(siblings, page)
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
        if child.role not in _NOT_ROWS and contents.count(child) <= _MOST_THINGS_IN_A_GUESSED_ROW:
            kind = tokens(child.node.class_name.partition(" ")[0])
            key = tokens(child.node.key)[:1]
            groups.setdefault((child.role, child.clickable, kind, key), []).append(child)
    return [
        group
        for group in groups.values()
        if (len(group) > 1 and _is_list(group, [contents.of(view) for view in group]))
        or _marked_as_items(parent, group, contents, page)
    ]


def _is_list(views: list[View], members: list[list[Thing]]) -> bool:
    stacked = not any(one.box.level_with(other.box) for one, other in pairwise(views))
    if all(len(things) == 1 and len(things[0].texts) < 2 for things in members):
        tappable = all(t[0].interactive and t[0].role not in INPUTS for t in members)
        return tappable and stacked and len(views) >= 3
    # The same fields under different headings are sections of a form.
    ignored = {pb.ROLE_FIELD, pb.ROLE_SELECT} if members[0][0].role == pb.ROLE_HEADING else set()
    repeats = Counter(
        identity
        for things in members
        for identity in {_identity(t) for t in things if t.interactive and t.role not in ignored}
    )
    heights = sorted(view.box.height for view in views)
    if 2 * max(repeats.values(), default=0) > len(views):
        return heights[-1] <= 4 * heights[0]
    if any(thing.role in INPUTS - TOGGLES for things in members for thing in things):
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


def _identity(thing: Thing) -> tuple[int, str]:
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
    if views[0].role in _NOT_ROWS or len(things) > _MOST_THINGS_IN_A_GUESSED_ROW:
        return False
    return any(thing.interactive for thing in things) and not all(
        thing.role in INPUTS - TOGGLES for thing in things if thing.interactive
    )


def _drop_headers(rows: list[_Row], page: Page) -> None:
    """Column headings, dividers and the captions between groups of rows are no items."""
    tappable = sum(any(thing.interactive for thing in row.things) for row in rows)
    labelled = sum(any(thing.label for thing in row.things) for row in rows)
    for row in rows:
        if page.web:
            cells = [cell for cell in row.view.children if cell.content] if row.view else []
            row.kept = len(cells) < 2 or not all(cell.role == pb.ROLE_HEADING for cell in cells)
        elif 2 * tappable >= len(rows) and [t.role in TEXTS for t in row.things] == [True]:
            row.kept, row.things[0].role = False, pb.ROLE_HEADING
        elif 2 * labelled >= len(rows) and len(row.things) == 1:
            row.kept = bool(row.things[0].label) or row.things[0].role in INPUTS


def _place(things: list[Thing], rows: dict[View, _Row], page: Page) -> dict[Thing, _Row]:
    """Each thing's innermost row that tells it from its twins."""
    inside: dict[View, _Row] = {}
    for view in page.views:
        outer = inside.get(view.parent) if view.parent and view.layer is not view else None
        if row := rows.get(view):
            row.outer = outer
        if innermost := row or outer:
            inside[view] = innermost
    seen_in: dict[tuple[int, str], set[_Row]] = {}
    for row in rows.values():
        if row.outer:
            seen_in.setdefault((id(row.outer.siblings), _lead(row)), set()).add(row.outer)
    resolved: dict[_Row, _Row | None] = {}
    for row in rows.values():
        if row.outer and row.kept:
            repeats = len(seen_in[id(row.outer.siblings), _lead(row)]) > 1
            detail = row.outer.declared and (
                len(row.things) == 1 if page.web and row.declared else not row.declared
            )
            row.kept = not (repeats or detail) or len(row.outer.things) >= _MOST_THINGS_READ
        resolved[row] = row if row.kept else row.outer and resolved.get(row.outer)
    return {
        thing: home
        for thing in things
        if (nearest := inside.get(thing.view)) and (home := resolved[nearest])
    }


def _lead(row: _Row) -> str:
    return normalize(next((thing.label for thing in row.things if wordy(thing.label)), ""))


def _flat_rows(things: list[Thing]) -> dict[Thing, _Row]:
    """Twin controls with no container of their own take the line that they are on as a row."""
    twins: dict[tuple[int, str], list[int]] = {}
    for position, thing in enumerate(things):
        if (thing.interactive or thing.role == pb.ROLE_TEXT) and not thing.view.covered:
            twins.setdefault(_identity(thing), []).append(position)
    placed: dict[Thing, _Row] = {}
    for positions in twins.values():
        if len(positions) < 2 or any(things[position] in placed for position in positions):
            continue
        siblings: list[_Row] = []
        for position in positions:
            box = things[position].view.box
            around = things[max(0, position - 5) : position + 6]
            siblings.append(_Row([t for t in around if t.view.box.level_with(box)], siblings))
        leads = {_lead(row) for row in siblings}
        aligned = len({things[position].view.box.right for position in positions}) == 1
        if aligned and len(leads) == len(siblings) and all(len(r.things) > 1 for r in siblings):
            placed |= {thing: row for row in siblings for thing in row.things}
    return placed


def _name_rows(rows: list[_Row]) -> None:
    found = [[(thing, line) for thing in row.things for line in _lines(thing)] for row in rows]
    counts = Counter(text for lines in found for text in {normalize(line) for _, line in lines})
    for row, lines in zip(rows, found, strict=True):
        ranked = []
        for thing, line in lines:
            repeated = counts[normalize(line)] > 1
            if not _is_command(thing, row, repeated):
                ranked.append((_rank(thing, line, row, repeated), line))
        ranked.sort(key=lambda pair: pair[0])
        row.texts = distinct(caption(line) for _, line in ranked)[:MOST_TEXTS]


def _lines(thing: Thing) -> list[str]:
    named = thing.role in INPUTS or thing.role == pb.ROLE_IMAGE
    return [line for line in thing.texts or [thing.label] * named if any(map(str.isalnum, line))]


def _rank(thing: Thing, line: str, row: _Row, repeated: bool) -> tuple[bool, ...]:
    return (
        repeated,
        thing.role == pb.ROLE_IMAGE or (thing.role in INPUTS and not thing.texts),
        thing.view.role == pb.ROLE_BUTTON and thing is not row.things[0],
        not (thing.titled and line == thing.label),
        not wordy(line) and not (line.isdigit() and len(line) > 3),
    )


def _is_command(thing: Thing, row: _Row, repeated: bool) -> bool:
    """What a row's buttons say is what can be done with it, not what it is."""
    if thing.role not in (pb.ROLE_BUTTON, pb.ROLE_LINK) or thing.view is row.view:
        return False
    if len(row.things) == 1 or len(thing.texts) > 1 or thing.titled:
        return False
    leads = thing is row.things[0]
    if leads and thing.view.role != pb.ROLE_BUTTON:
        return False
    if repeated:
        return True
    meanings = lexicon()
    acts = meanings.commits(thing.label) or meanings.has_trait(thing.label, "negation")
    brief = len(meanings.words(thing.label)) <= 2
    return brief and (acts or bool(meanings.icon(thing.label)))
