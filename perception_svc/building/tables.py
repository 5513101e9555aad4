"""Finds the tables that have column headers, and tells their rows of data from their other rows."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from perception_svc.building.columns import Columns, Strip
from perception_svc.building.contents import Contents
from perception_svc.building.guessed_tables import guess_head, rows_after, stands_out
from perception_svc.building.placeholders import is_placeholder
from perception_svc.building.view import View
from perception_svc.texts import CAPTION_TOKENS, caption, has_word
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2 as pb

_TOTAL = re.compile(r"(grand |sub-? ?)?totals?|sum|average|[合总小共]计|总和|汇总|平均值?")
_TOTAL_TOKENS = frozenset({"total", "totals", "subtotal", "summary", "footer", "tfoot"})


@dataclass(eq=False)
class Table:
    holder: View
    """The view that its titles and keys come from."""
    head: list[Strip]
    columns: Columns
    names: list[str]
    first: int
    end: int
    rows: list[Strip] = field(default_factory=list)
    totals: list[Strip] = field(default_factory=list)
    guessed: bool = False


def find_tables(contents: Contents) -> list[Table]:
    tables: list[Table] = []
    taken: set[View] = set()
    for view in contents.page.views:
        if view.covered or view in taken:
            continue
        if view.node.landmark == "table":
            if tables and _ends(tables[-1], view, contents):
                continue
            found = _declared(view, contents)
        elif guess := guess_head(view, contents):
            found = _guessed(view, *guess, contents)
        else:
            continue
        if found:
            table, body = found
            _sort_rows(table, body, contents)
            tables.append(table)
            for strip in (*table.head, *body):
                taken.update(_up_to(strip.cells[0], table))
    return tables


def _ends(table: Table, view: View, contents: Contents) -> bool:
    """Takes in a table that a kit draws directly under this one, for its totals or as its body."""
    if (
        table.guessed
        or view.order < table.end
        or contents.span(table.end, view.order) != (contents.span(view.order, view.order))
    ):
        return False
    rows, box = own_rows(view), table.holder.box
    if not box.top <= view.box.top <= box.bottom + 2 or len(rows) > 1 or not view.box.width:
        return False
    if rows and (not table.columns.fit(rows[0]) or _head(rows, contents)):
        return False
    table.totals += rows
    table.end = view.end
    table.holder = next((each for each in view.ancestors(8) if each.order <= table.first), view)
    return True


def _up_to(cell: View, table: Table) -> list[View]:
    return list(takewhile(lambda view: view.order >= table.first, cell.ancestors(10)))


def own_rows(table: View) -> list[Strip]:
    """Its rows, without those of the tables in it."""
    rows, pending = [], table.children[::-1]
    while pending:
        view = pending.pop()
        if view.role == pb.ROLE_ROW:
            rows.append(Strip.of(view))
        elif view.role != pb.ROLE_LIST:
            pending += view.children[::-1]
    return [row for row in rows if row.cells]


def _declared(view: View, contents: Contents) -> tuple[Table, list[Strip]] | None:
    rows = own_rows(view)
    if captions_alternate(rows, contents):
        return None
    head = _head(rows, contents)
    body = rows[len(head) :]
    columns = Columns(head, contents)
    table = Table(view, head, columns, columns.names, view.order, view.end)
    if stacked := next((row for row in body if any(c.node.column for c in row.cells)), None):
        table.names = [caption(cell.node.column) for cell in stacked.cells if cell.node.column]
        return table, body
    widest = max((len(row.cells) for row in body), default=0)
    if not table.names or (len(columns.all) == 1 and widest > 1):
        return None
    # To keep the headers in view, a kit gives them a table of their own.
    if not body and (body := rows_after(view, columns, contents)):
        table.end = body[-1].end
        table.holder = next((v for v in view.ancestors(8) if v.end >= table.end), view)
    return table, body


def _guessed(
    view: View, head: Strip, body: list[Strip], contents: Contents
) -> tuple[Table, list[Strip]]:
    columns, end = Columns([head], contents), body[-1].end
    holder = next((each for each in (view, *view.ancestors(8)) if each.end >= end), view)
    return Table(holder, [head], columns, columns.names, head.first, end, guessed=True), body


def _head(rows: list[Strip], contents: Contents) -> list[Strip]:
    if head := list(takewhile(lambda row: _lies_in(row, "table head"), rows)):
        return head
    for row in rows:
        # A lone header under the others captions a group of rows.
        if not _is_of_headers(row) or (head and len(row.cells) == 1):
            break
        head.append(row)
    if not head and len(rows) > 1 and stands_out(rows[0], rows[1:], contents):
        return rows[:1]
    return head


def _is_of_headers(row: Strip) -> bool:
    """Empty cells may stand at its ends, but `<th>Note<td>` is a caption with no value."""
    places = [at for at, cell in enumerate(row.cells) if cell.node.landmark == "header cell"]
    if len(places) == len(row.cells):
        return True
    others = (cell for cell in row.cells if cell.node.landmark != "header cell")
    together = len(places) > 1 and places[-1] - places[0] < len(places)
    return together and not any(cell.text or cell.children for cell in others)


def captions_alternate(rows: list[Strip], contents: Contents) -> bool:
    """Whether each row of values has a row of captions of its own above it."""
    if not rows or len(rows) % 2 or any(_lies_in(row, "table head") for row in rows[:1]):
        return False
    heads, values = rows[::2], rows[1::2]
    if not all(_is_of_headers(row) or _is_of_captions(row, contents) for row in heads):
        return False
    if any(
        len(a.cells) != len(b.cells) or _is_of_headers(b)
        for a, b in zip(heads, values, strict=True)
    ):
        return False
    differ = len({contents.text(row.cells[0]) for row in heads}) > 1
    return differ or _is_of_captions(heads[0], contents)


def _is_of_captions(row: Strip, contents: Contents) -> bool:
    marks = (
        [*cell.markup, *(m for t in contents.texts(cell) for m in t.markup)] for cell in row.cells
    )
    return all("sort" not in each and not CAPTION_TOKENS.isdisjoint(each) for each in marks)


def _lies_in(row: Strip, landmark: str) -> bool:
    return any(view.node.landmark == landmark for view in row.cells[0].ancestors(3))


def _sort_rows(table: Table, body: list[Strip], contents: Contents) -> None:
    for row in body:
        if _lies_in(row, "table foot"):
            table.totals.append(row)
        elif _is_data(row, table, contents, alone=len(body) == 1):
            kind = table.totals if _is_total(row, body[0], contents) else table.rows
            kind.append(row)


def _is_data(row: Strip, table: Table, contents: Contents, *, alone: bool) -> bool:
    filled = [
        cell
        for cell in row.cells
        if contents.texts(cell) or contents.widgets_in(cell.order, cell.end)
    ]
    if len(filled) == 1:
        # It captions a group of rows, expands the row above, or says that there are none.
        spans = len(table.columns.over(filled[0])) > 1 and not filled[0].node.column
        lone = len(row.cells) == 1 and len(table.names) > 1
        return not (spans or lone or (alone and is_placeholder(row.view or filled[0], contents)))
    if not filled or filled[0].node.column:
        return bool(filled)
    repeated = (contents.text(cell) in table.names for cell in filled)
    return not all(repeated)


def _is_total(row: Strip, first: Strip, contents: Contents) -> bool:
    if row.view and row is not first:
        own = (view for view in row.cells[0].ancestors(5) if not view.holds(first.cells[0]))
        marks = {word for view in own for word in view.markup}
        if _TOTAL_TOKENS.intersection(marks).difference(first.view.markup if first.view else ()):
            return True
    lead = next((cell for cell in row.cells if contents.texts(cell)), None)
    if not lead or not _TOTAL.fullmatch(normalize(caption(contents.text(lead)))):
        return False
    # A firm may be called Total, but then its row is like the others.
    rest = [contents.text(cell) for cell in row.cells if cell is not lead]
    acts = any(widget.interactive for widget in contents.widgets_in(row.cells[0].order, row.end))
    return (
        row is not first and not acts and all(not has_word(t) or re.search(r"\d", t) for t in rest)
    )
