"""Finds tables that no markup declares, by a row of headers and the rows that line up under it."""

import re

from perception_svc.building.columns import Columns, Strip, beside
from perception_svc.building.contents import Contents
from perception_svc.building.view import View
from perception_svc.texts import has_word
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.v1 import tree_pb2 as pb

_MOST_NODES_IN_A_HEAD = 150
_LONGEST_HEADER = 40
_HEAD_TOKENS = frozenset({"head", "header", "headers", "headings", "thead", "th"})
_TABLE_TOKENS = frozenset({"table", "thead", "th", "tr", "grid", "datagrid", "column", "columns"})
_NOT_HEADS = frozenset({pb.ROLE_NAVIGATION, pb.ROLE_BAR, pb.ROLE_HEADING, pb.ROLE_LABEL})
_STATES = frozenset({"unread", "new", "active", "selected", "current"})
_NOT_A_HEADER = re.compile(r"[:：.。]$|\d{2}|^\W*\d")


def guess_head(view: View, contents: Contents) -> tuple[Strip, list[Strip]] | None:
    """The headers that this view is or begins with, and the rows under them."""
    if len(view.children) < 2 or view.role in _NOT_HEADS or view.children[0].node.landmark:
        return None
    if not beside(view.children[0].box, view.children[1].box):
        return None
    head, *flat = _strips(view)
    if not flat:
        head.view = view
    if head.end - head.first > _MOST_NODES_IN_A_HEAD or not _may_stand_out(head, contents):
        return None
    if not _may_be_headers(head, contents):
        return None
    columns = Columns([head], contents)
    if flat:
        body = [strip for strip in flat if columns.fit(strip)]
        body = body if len(body) >= len(flat) - 1 else []
    else:
        # The first rows settle most cases, before the rest are looked at.
        sample = rows_after(view, columns, contents, most=3)
        found = sample and stands_out(head, sample, contents)
        body = rows_after(view, columns, contents) if found else []
    return (head, body) if body and stands_out(head, body, contents) else None


def _strips(view: View) -> list[Strip]:
    strips: list[Strip] = []
    for child in view.children:
        if strips and beside(strips[-1].cells[-1].box, child.box):
            strips[-1].cells.append(child)
        else:
            strips.append(Strip(None, [child]))
    return strips


def _may_be_headers(strip: Strip, contents: Contents) -> bool:
    worded = (
        [t for t in contents.texts(cell) if has_word(t.text or t.name)] for cell in strip.cells
    )
    if any(len(texts) > 2 for texts in worded):
        return False
    texts = [text for cell in strip.cells if (text := contents.text(cell))]
    if len(texts) < 2 or 2 * sum(map(has_word, texts)) <= len(texts):
        return False
    if any(len(text) > _LONGEST_HEADER or _NOT_A_HEADER.search(text) for text in texts):
        return False
    widgets = contents.widgets_in(strip.first, strip.end)
    return not any(each.role in HOLD_A_VALUE or each.role == pb.ROLE_TAB for each in widgets)


def _head_markup(head: Strip) -> set[str]:
    """Its markup, if that calls it a head."""
    around = [v for v in head.cells[0].ancestors(3) if v.end == head.end] if head.view else []
    shared = set.intersection(*(set(cell.markup) for cell in head.cells))
    words = shared.union(*(view.markup for view in around))
    is_a_head = not _HEAD_TOKENS.isdisjoint(words) or any(w.endswith("header") for w in shared)
    return words if is_a_head else set()


def _may_stand_out(head: Strip, contents: Contents) -> bool:
    """What can be told of `stands_out` before any row is looked for."""
    fonts = {text.font for text in _first_texts(head, contents)}
    if len(fonts) == 1 and (fonts.pop().size or contents.last_digit >= head.end):
        return True
    return bool(_head_markup(head))


def stands_out(head: Strip, rows: list[Strip], contents: Contents) -> bool:
    """Whether its markup, its font or its lack of numbers sets it apart from the rows under it."""
    if not _may_be_headers(head, contents):
        return False
    marks = _head_markup(head)
    fonts = {text.font for text in _first_texts(head, contents)}
    by_font = any(font.size for font in fonts)
    if not (marks or by_font or any(_is_numbered(row, contents) for row in rows[:3])):
        return False
    columns = Columns([head], contents)
    tabular = not _TABLE_TOKENS.isdisjoint(marks) or len(columns.names) > 2
    if marks and tabular and not (rows[0].view and _head_markup(rows[0])):
        return True
    if len(rows := [row for row in rows[:3] if columns.fit(row)]) < 2:
        return False
    # An unread message is bold too, but it opens as the others do.
    links = [contents.widget_of.get(t[0]) for cell in head.cells if (t := contents.texts(cell))]
    opening = [bool(widget and widget.interactive) for widget in links]
    if opening[0] and 2 * sum(opening) < len(opening):
        return False
    if head.view and (head.view.clickable or not _STATES.isdisjoint(head.view.markup)):
        return False
    below = [_first_texts(row, contents) for row in rows[:2]]
    if len(fonts) > 1:
        return False
    if (font := fonts.pop()).size:
        # In rows of captions and rows of values by turns, the third row is like the first.
        return all(2 * sum(text.font != font for text in row) > len(row) for row in below)
    return all(_is_numbered(row, contents) for row in rows[:2]) and len(columns.names) > 2


def _first_texts(row: Strip, contents: Contents) -> list[View]:
    return [texts[0] for cell in row.cells if (texts := contents.texts(cell))]


def _is_numbered(row: Strip, contents: Contents) -> bool:
    return any(re.search(r"\d", text.text or text.name) for text in _first_texts(row, contents))


def rows_after(head: View, columns: Columns, contents: Contents, most: int = 0) -> list[Strip]:
    """The rows that follow a head and line up under it, up to the next heading or head."""
    while (outer := head.parent) and outer.end == head.end:
        head = outer
    rows: list[Strip] = []
    order, end = head.end, head.parent.end if head.parent else 0
    while order < end and not (most and len(rows) == most):
        view, order = contents.page.views[order], order + 1
        if not rows and view.box.top - head.box.bottom > 3 * head.box.height:
            break
        if view.role == pb.ROLE_HEADING or view.node.landmark in ("table head", "header cell"):
            break
        strip = Strip.of(view)
        if _is_row(strip, head, rows, columns):
            if rows and not _goes_on(strip, rows):
                break
            rows.append(strip)
            order = view.end
        elif not rows and contents.texts(view)[:1] == [view]:
            break
    return rows


def _is_row(strip: Strip, head: View, rows: list[Strip], columns: Columns) -> bool:
    view, first = strip.view, rows[0].view if rows else None
    if not view or not strip.cells:
        return False
    inner = (each for each in strip.cells[0].ancestors(4) if each.order > view.order)
    if any(each.role == pb.ROLE_ROW for each in inner):
        return False
    if view.role == pb.ROLE_ROW and strip.cells[0].node.landmark:
        return bool(rows) or view.box.top - head.box.bottom < 12
    if first and view.parent is first.parent and view.content:
        # Empty cells leave no trace, so a row may be down to one.
        alike = view.kind and (view.role, view.kind) == (first.role, first.kind)
        in_one_column = len(strip.cells) == 1 == len(columns.over(strip.cells[0]))
        if (alike and strip.is_across) or in_one_column:
            return True
    return columns.fit(strip)


def _goes_on(strip: Strip, rows: list[Strip]) -> bool:
    """Whether it lies with the rows before it, or directly under them as their totals may."""
    view, last = strip.view, rows[-1].view
    if not view or not last:
        return False
    kin = view.kind == last.kind and len(strip.cells) <= len(rows[0].cells) + 1
    near = view.box.top - last.box.bottom < last.box.height
    return (view.parent is last.parent and (kin or near)) or near or (kin and bool(view.markup))
