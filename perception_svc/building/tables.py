"""Finds the tables that have column headers, and tells their rows of data from their other rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from perception_svc.building.columns import Columns, Strip
from perception_svc.building.contents import Contents
from perception_svc.building.guessed_tables import guess_head, rows_after, stands_out
from perception_svc.building.placeholders import is_placeholder
from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.texts import CAPTION_TOKENS, caption, has_word, is_figure, says_total
from trodden_core.v1 import tree_pb2 as pb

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

    def own_views(self, page: Page) -> Iterator[View]:
        """Its views that lie in no row of data."""
        ends, order = {row.first: row.end for row in self.rows}, self.first
        while order < self.end:
            if order not in ends:
                yield page.views[order]
            order = ends.get(order, order + 1)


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
    if stacked := next((row for row in body if row.is_stacked), None):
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
    feet = {row for row in body if _lies_in(row, "table foot")}
    rows = [row for row in body if row not in feet]
    rows = [row for row in rows if _is_data(row, table, contents, alone=len(body) == 1)]
    totals = feet | {row for row in rows[1:] if _is_total(row, rows[0], contents)}
    # The charges that lead up to a total, such as tax, are set off from the items as it is.
    ending = list(
        takewhile(lambda row: row in totals or _is_set_off(row, rows[0], contents), rows[:0:-1])
    )
    if totals or any(len(row.cells) < len(rows[0].cells) for row in ending if not table.guessed):
        totals.update(row for row in ending if not _is_spanned(row, rows, table))
    table.rows = [row for row in rows if row not in totals]
    table.totals = [row for row in body if row in totals]


def _is_spanned(row: Strip, rows: list[Strip], table: Table) -> bool:
    """Whether a cell of a row above stands in for its first."""
    starts_late = bool(table.columns.all) and table.columns.all[0] not in table.columns.over(
        row.cells[0]
    )
    return starts_late and any(
        each.cells[0].box.bottom > row.box.top + 4 for each in rows if each.first < row.first
    )


def _is_data(row: Strip, table: Table, contents: Contents, *, alone: bool) -> bool:
    filled = [
        cell
        for cell in row.cells
        if contents.texts(cell) or contents.widgets_in(cell.order, cell.end)
    ]
    if len(filled) == 1:
        # It captions a group of rows, expands the row above, or says that there are none.
        spans = len(table.columns.over(filled[0])) > 1 and not filled[0].node.column
        lone = len(row.cells) == 1 < len(table.names) and bool(filled[0].node.landmark)
        return not (spans or lone or (alone and is_placeholder(row.view or filled[0], contents)))
    if not filled or filled[0].node.column:
        return bool(filled)
    return not all(
        any(contents.text(cell) in column.titles for column in table.columns.over(cell))
        for cell in filled
    )


def _figures_caption(row: Strip, contents: Contents) -> View | None:
    """The cell that captions a row which has nothing else but figures."""
    filled = [cell for cell in row.cells if contents.texts(cell)]
    acts = any(widget.interactive for widget in contents.widgets_in(row.cells[0].order, row.end))
    figures = all(not has_word(text) or is_figure(text) for text in map(contents.text, filled[1:]))
    return filled[0] if filled and figures and not acts else None


def _is_total(row: Strip, first: Strip, contents: Contents) -> bool:
    """A firm may be called Total, but then its row has more than figures."""
    lead = next((cell for cell in row.cells if contents.texts(cell)), None)
    marked = (
        row.view
        and first.view
        and _TOTAL_TOKENS.intersection(row.view.markup).difference(first.view.markup)
    )
    return bool(
        lead and (marked or says_total(contents.text(lead))) and _figures_caption(row, contents)
    )


def _is_set_off(row: Strip, first: Strip, contents: Contents) -> bool:
    """Whether it has a caption and one figure, and not where the items have their names."""
    lead = _figures_caption(row, contents)
    filled = [sum(bool(contents.texts(cell)) for cell in each.cells) for each in (row, first)]
    name = next((cell for cell in first.cells if contents.texts(cell)), None)
    if not lead or not name or not filled[0] == 2 < filled[1] or not has_word(contents.text(lead)):
        return False
    return lead.box.right > name.box.right + 8
