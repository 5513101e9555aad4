"""Assigns each widget to its list row, and picks the texts that identify that row."""

from collections import Counter

from perception_svc.building.lists import MOST_WIDGETS_READ, Row, find_rows, identity
from perception_svc.building.views import Page, View
from perception_svc.building.widgets import Widget
from perception_svc.texts import caption, distinct, has_word
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

MOST_TEXTS = 8


def mark_rows(widgets: list[Widget], page: Page) -> list[list[Row]]:
    """Gives the lists, each with its column headers and other rows that are not kept."""
    rows = find_rows(widgets, page)
    placed = _place(widgets, rows, page)
    placed |= _flat_rows([widget for widget in widgets if widget not in placed])
    numbers: dict[int, int] = {}
    items: dict[Row, int] = {}
    lists = []
    for widget in widgets:
        if row := placed.get(widget):
            if id(row.siblings) not in numbers:
                numbers[id(row.siblings)] = len(numbers) + 1
                kept = [each for each in row.siblings if each.kept]
                items |= {each: item for item, each in enumerate(kept, 1)}
                _name_rows(kept)
                lists.append(row.siblings)
            widget.list_number, widget.item = numbers[id(row.siblings)], items[row]
            widget.row = row.texts
    return lists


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
            siblings.append(Row([w for w in around if w.view.box.level_with(box)], siblings))
        leads = {_lead(row) for row in siblings}
        aligned = len({widgets[position].view.box.right for position in positions}) == 1
        if aligned and len(leads) == len(siblings) and all(len(r.widgets) > 1 for r in siblings):
            placed |= {widget: row for row in siblings for widget in row.widgets}
    return placed


def _name_rows(rows: list[Row]) -> None:
    found = [[(w, line) for w in row.widgets for line in _lines(w, row)] for row in rows]
    counts = Counter(text for lines in found for text in {normalize(line) for _, line in lines})
    for row, lines in zip(rows, found, strict=True):
        ranked = []
        for widget, line in lines:
            repeated = counts[normalize(line)] > 1
            if not _is_command(widget, row, repeated):
                ranked.append((_rank(widget, line, row, repeated), line))
        ranked.sort(key=lambda pair: pair[0])
        row.texts = distinct(caption(line) for _, line in ranked)[:MOST_TEXTS]


def _lines(widget: Widget, row: Row) -> list[str]:
    """A name that is not drawn counts only where it is all that the row has."""
    undrawn = widget.editable or widget.role == pb.ROLE_IMAGE or widget.view is row.view
    named = undrawn and not any(each.texts and each.role != pb.ROLE_BUTTON for each in row.widgets)
    return [line for line in widget.texts or [widget.label] * named if any(map(str.isalnum, line))]


def _rank(widget: Widget, line: str, row: Row, repeated: bool) -> tuple[bool, ...]:
    return (
        repeated,
        widget.role == pb.ROLE_IMAGE or (widget.editable and not widget.texts),
        widget.view.role == pb.ROLE_BUTTON and widget is not row.widgets[0],
        not (widget.titled and line == widget.label),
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
    return bool(acts) and len(meanings.words(label)) <= 2
