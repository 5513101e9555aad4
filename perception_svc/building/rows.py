"""Assigns each widget to its list row, and picks the texts that identify that row."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from perception_svc.building.contents import Contents, is_popup
from perception_svc.building.lists import Row, find_rows
from perception_svc.building.non_items import leave_out_non_items
from perception_svc.building.repetition import MOST_WIDGETS_READ, identity
from perception_svc.building.tables import Table
from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from perception_svc.texts import caption, distinct, has_word, without_age
from trodden_core.datamodel.roles import INPUTS
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import is_mark
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

MOST_TEXTS = 8


def mark_rows(widgets: list[Widget], tables: list[Table], contents: Contents) -> list[list[Row]]:
    """Gives the lists, each with all its rows."""
    page = contents.page
    rows = find_rows(widgets, page)
    for siblings in _lists(rows.values()):
        leave_out_non_items(siblings, contents)
    flat = _take_tables(tables, rows, contents)
    rows = dict(sorted(rows.items(), key=lambda pair: pair[0].order))
    placed = _place(widgets, rows, page) | {w: row for row in flat for w in row.widgets}
    placed |= _flat_rows([widget for widget in widgets if widget not in placed])
    lists = _lists([*rows.values(), *flat, *placed.values()])
    items: dict[Row, int] = {}
    for siblings in lists:
        _name_rows([row for row in siblings if row.kept])
        if others := [row for row in siblings if row.counted and not row.kept]:
            _name_rows(others)
        counted = (row for row in siblings if row.kept and row.counted)
        items |= {row: item for item, row in enumerate(counted, 1)}
    numbers: dict[int, int] = {}
    for widget in widgets:
        if (row := placed.get(widget)) and row.counted and row.numbered:
            widget.list_number = numbers.setdefault(id(row.siblings), len(numbers) + 1)
            widget.item, widget.row = items[row], row.texts
        elif row and widget.interactive:
            widget.row = row.texts
    return lists


def _lists(rows: Iterable[Row]) -> list[list[Row]]:
    return list({id(row.siblings): row.siblings for row in rows}.values())


def _take_tables(tables: list[Table], rows: dict[View, Row], contents: Contents) -> list[Row]:
    """A table's rows of data replace those that were guessed. Gives the rows that have no view."""
    flat = []
    for table in tables:
        # Boxes that hold tables are the parts of a page.
        for outer in filter(None, map(rows.get, contents.page.views[table.first].ancestors(12))):
            for row in outer.siblings if outer.counted and not outer.declared else ():
                row.counted = False
        firsts = [strip.first for strip in table.rows]
        for view in table.own_views(contents.page):
            if (other := rows.get(view)) and view.end <= table.end:
                other.counted = False
                other.kept &= bisect_left(firsts, view.order) == bisect_left(firsts, view.end)
        siblings: list[Row] = []
        for strip in table.rows:
            widgets = contents.widgets_in(strip.first, strip.end)[:MOST_WIDGETS_READ]
            row = Row(widgets, siblings, strip.view, True, in_a_table=True, cells=strip.cells)
            siblings.append(row)
            if not strip.view:
                flat.append(row)
                continue
            if guessed := rows.get(strip.view):
                guessed.kept = guessed.counted = False
            rows[strip.view] = row
    return flat


def _place(widgets: list[Widget], rows: dict[View, Row], page: Page) -> dict[Widget, Row]:
    """Each widget's innermost row that tells it from identical ones."""
    inside: dict[View, Row] = {}
    for view in page.views:
        outer = inside.get(view.parent) if view.parent and view.layer is not view else None
        if row := rows.get(view):
            row.outer = outer
        if innermost := row or outer:
            inside[view] = innermost
    seen_in: dict[tuple[int, str], set[Row]] = {}
    for row in rows.values():
        if row.outer:
            seen_in.setdefault((id(row.outer.siblings), _lead(row)), set()).add(row.outer)
    resolved: dict[Row, Row | None] = {}
    for row in rows.values():
        if row.outer and row.kept:
            repeats = len(seen_in[id(row.outer.siblings), _lead(row)]) > 1
            crowded = len(row.outer.widgets) >= MOST_WIDGETS_READ
            row.kept = crowded or not (repeats or _is_detail(row, row.outer, page))
        resolved[row] = row if row.kept else row.outer and resolved.get(row.outer)
    return {
        widget: home
        for widget in widgets
        if (nearest := inside.get(widget.view)) and (home := resolved[nearest])
    }


def _is_detail(row: Row, outer: Row, page: Page) -> bool:
    """Whether a row within a row only lays out the outer one's facts or actions."""
    if len(row.siblings) == 1 and len(outer.siblings) > 1:
        return True
    if not row.declared:
        return outer.declared
    return page.web and all(widget.interactive and len(widget.texts) < 2 for widget in row.widgets)


def _lead(row: Row) -> str:
    return normalize(next((widget.label for widget in row.widgets if has_word(widget.label)), ""))


def _flat_rows(widgets: list[Widget]) -> dict[Widget, Row]:
    """Twin controls with no container of their own take the line that they are on as a row."""
    twins: dict[tuple[int, str], list[int]] = {}
    for position, widget in enumerate(widgets):
        if (widget.interactive or widget.role == pb.ROLE_TEXT) and not widget.view.covered:
            twins.setdefault(identity(widget), []).append(position)
    placed: dict[Widget, Row] = {}
    for positions in twins.values():
        if len(positions) < 2 or any(widgets[position] in placed for position in positions):
            continue
        siblings: list[Row] = []
        for position in positions:
            box = widgets[position].view.box
            around = widgets[max(0, position - 5) : position + 6]
            level = [widget for widget in around if widget.view.box.level_with(box)]
            views = [widget.view for widget in level] or [widgets[position].view]
            siblings.append(Row(level, siblings, cells=views))
        leads = {_lead(row) for row in siblings}
        aligned = len({widgets[position].view.box.right for position in positions}) == 1
        if aligned and len(leads) == len(siblings) and all(len(r.widgets) > 1 for r in siblings):
            placed |= {widget: row for row in siblings for widget in row.widgets}
    return placed


def _name_rows(rows: list[Row]) -> None:
    found = [[(w, line) for w in _own(row) for line in _lines(w, row)] for row in rows]
    counts = Counter(text for lines in found for text in {normalize(line) for _, line in lines})
    for row, lines in zip(rows, found, strict=True):
        own = [(w, line) for w, line in lines if counts[normalize(line)] == 1]
        # A link that every row has is a command, even where it comes first.
        shared = [w for w, line in lines if counts[normalize(line)] == len(rows) > 2 and own]
        names = [
            (widget, line)
            for widget, line in lines
            if not _is_command(widget, row, (widget, line) not in own)
            if not (widget in shared and widget.role == pb.ROLE_LINK and len(widget.texts) == 1)
        ] or [(widget, line) for widget, line in own if shared and widget.role == pb.ROLE_LINK]
        ranked = [(_rank(w, line, row, (w, line) not in own), line) for w, line in names]
        ranked.sort(key=lambda pair: pair[0])
        row.texts = distinct(caption(line) for _, line in ranked)[:MOST_TEXTS]
        row.texts += [
            caption(w.spoken) for w, line in lines if w.spoken and line == w.label and w.texts
        ]


def _own(row: Row) -> list[Widget]:
    """A list of suggestions that is open in a row says nothing of that row."""
    if not row.view or not any(widget.role in INPUTS for widget in row.widgets):
        return row.widgets
    return [widget for widget in row.widgets if not is_popup(widget.view, row.view)]


def _lines(widget: Widget, row: Row) -> list[str]:
    """A name that is not drawn counts only where it is all that the row has."""
    undrawn = widget.editable or widget.role == pb.ROLE_IMAGE or widget.view is row.view
    named = undrawn and not any(each.texts and each.role != pb.ROLE_BUTTON for each in row.widgets)
    lines: list[str] = []
    for line in widget.texts or [widget.label] * named:
        if not is_mark(line):
            lines += dict.fromkeys([without_age(line), line])
    return lines


def _rank(widget: Widget, line: str, row: Row, repeated: bool) -> tuple[bool, ...]:
    return (
        repeated,
        widget.role == pb.ROLE_IMAGE or (widget.editable and not widget.texts),
        widget.view.role == pb.ROLE_BUTTON and widget is not row.widgets[0],
        not (widget.titled and line == without_age(widget.label)),
        not has_word(line) and not (line.isdigit() and len(line) > 3),
    )


def _is_command(widget: Widget, row: Row, repeated: bool) -> bool:
    """What a row's buttons say is what can be done with it, not what it is."""
    if widget.role not in (pb.ROLE_BUTTON, pb.ROLE_LINK) or widget.view is row.view:
        return False
    if len(row.widgets) == 1 or len(widget.texts) > 1 or widget.titled:
        return False
    lead = next((each for each in row.widgets if any(map(has_word, each.texts))), widget)
    if widget is lead:
        return widget.view.role == pb.ROLE_BUTTON and (repeated or _sounds_like_action(widget))
    return widget.view.role == pb.ROLE_BUTTON or repeated or _sounds_like_action(widget)


def _sounds_like_action(widget: Widget) -> bool:
    meanings, label = lexicon(), widget.label
    acts = meanings.commits(label) or meanings.has_trait(label, "negation") or meanings.icon(label)
    return bool(acts) and len(meanings.words(label)) <= 2 and "_" not in label
