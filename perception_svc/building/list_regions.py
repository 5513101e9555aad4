"""Makes regions of a screen's lists and tables, with their rows and cells."""

from bisect import bisect_left, insort
from functools import reduce
from itertools import pairwise

from perception_svc.building.contents import Contents
from perception_svc.building.lists import Row, is_toolbar, lay_out_a_page
from perception_svc.building.page_regions import Parts
from perception_svc.building.partial_lists import is_partial
from perception_svc.building.placeholders import is_placeholder
from perception_svc.building.region_tree import Area
from perception_svc.building.table_regions import find_cells, find_totals, values_in_table
from perception_svc.building.tables import Table, own_rows
from perception_svc.building.view import View
from perception_svc.texts import distinct
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_MOST_NODES_IN_A_CELL = 200
"""More make a part of a page that is laid out as a table."""
_WIDEST_ICON = 80


class ListRegions:
    """Its `areas` are the lists with what they hold, and its `values` those that tables caption."""

    def __init__(
        self,
        lists: list[list[Row]],
        tables: list[Table],
        values: list[Area],
        parts: Parts,
        contents: Contents,
    ) -> None:
        self.areas: list[Area] = []
        self.values: list[Area] = []
        self._contents, self._page, self._parts = contents, contents.page, parts
        self._captioned = {area.lines for area in values}
        self._only_a_value = {contents.span(a.first, a.end) for a in values if not a.guessed}
        self._wrappers = {rows[0].outer for rows in lists if _fills_its_row(rows, contents)}
        self._tables = sorted(table.first for table in tables)
        """Where each table begins, be it of rows or of values."""
        self._table_tops = {table.holder.box.top for table in tables}
        self._done: set[View] = set()
        """The lists of the markup that are accounted for."""

        data = {row.first: row for rows in lists for row in rows if row.in_a_table}
        for table in tables:
            self._add_table(table, [data[strip.first] for strip in table.rows])
        declared = [v for v in self._page.views if v.role == pb.ROLE_LIST and not v.covered]
        for view in declared:
            if view.node.landmark.endswith("table") and view not in self._done:
                self._add_table_without_columns(view)
        for rows in lists:
            items = (row for row in rows if row.counted and not row.in_a_table)
            for group in self._under_each_heading(sorted(items, key=lambda row: row.first)):
                self._add_list(group)
        for view in declared:
            if view not in self._done:
                self._add_list_without_rows(view)

    def _under_each_heading(self, rows: list[Row]) -> list[list[Row]]:
        """Boxes that look alike are one list only as far as the next heading."""
        groups = [rows[:1]]
        for one, other in pairwise(rows):
            between = self._page.views[one.end : other.first]
            if self._page.web and not one.declared and any(map(_is_a_heading, between)):
                groups.append([])
            groups[-1].append(other)
        return groups

    def _add_table(self, table: Table, rows: list[Row]) -> None:
        self._done.update(table.own_views(self._page), [table.holder])
        start = rows[0].first if rows else table.end
        end = max((strip.end for strip in (*table.rows, *table.totals)), default=table.end)
        area = self._parts.titled("table", table.holder, self._contents.span(start, end))
        area.first, area.end, area.columns = table.first, table.end, table.names
        if table.guessed:
            area.box = reduce(Box.union, (each.box for each in (*table.head, *table.rows)))
        cells = find_cells(table, self._add_rows(area, rows), self._contents)
        for cell in cells:
            if cell.owner and cell.first == cell.end and cell.text:
                cell.owner.titles = distinct([*cell.owner.titles, cell.text])
        self.areas += cells
        self.values += find_totals(table, self._contents)

    def _add_table_without_columns(self, view: View) -> None:
        """One that holds captioned values, or lays out a page, has no rows."""
        values, marked = values_in_table(view, self._contents)
        cells = [each for each in self._page.below(view) if each.node.landmark == "cell"]
        spans = [self._contents.span(cell.order, cell.end) for cell in cells if cell.content]
        captioned = bool(spans) and all(
            not self._captioned.isdisjoint({(start, end), (start + 1, end)}) for start, end in spans
        )
        large = any(cell.end - cell.order > _MOST_NODES_IN_A_CELL for cell in cells)
        large |= lay_out_a_page([row.view for row in own_rows(view) if row.view], self._page)
        lays_out = large or self._holds_a_table(view.order, view.end)
        if marked or not lays_out:
            self.values += values
        if marked or captioned or lays_out or view.node.landmark == "layout table":
            insort(self._tables, view.order)
            self._add_box(view)

    def _holds_a_table(self, first: int, end: int) -> bool:
        return bisect_left(self._tables, first) < bisect_left(self._tables, end)

    def _add_box(self, view: View) -> None:
        self._done.add(view)
        area = self._parts.titled("section", view, self._contents.span(view.order, view.end))
        area.keys.append(_kind(view))
        self.areas.append(area)

    def _add_list(self, rows: list[Row]) -> None:
        if not rows:
            return
        first, end = self._page.views[rows[0].first], max(row.end for row in rows)
        around = [view for view in first.ancestors(30) if view.end >= end]
        marked = (view for view in around[:3] if view.role == pb.ROLE_LIST and rows[0].declared)
        declared = next(marked, None)
        if first.covered or not around or declared in self._done:
            return
        if declared:
            self._done.add(declared)
        if _is_detail(rows, declared) or not (declared or self._are_items(rows)):
            return
        holder = declared or around[0]
        area = self._parts.titled(_kind(holder), holder, self._contents.span(first.order, end))
        if not declared:
            area.first, area.end, area.guessed = first.order, end, holder.role != pb.ROLE_LIST
            self._done.add(holder)
        area.peripheral |= self._page.web and len(rows) > 1 and _are_tools(rows)
        self._add_rows(area, rows)

    def _are_items(self, rows: list[Row]) -> bool:
        """Boxes that look alike may be the parts of a page, or captions with their values."""
        span, first, end = self._contents.span, rows[0].first, rows[-1].end
        if self._holds_a_table(first, end) or self._wrappers.issuperset(rows):
            return False
        between = sum(len(range(*span(one.end, other.first))) for one, other in pairwise(rows))
        if 2 * between > len(range(*span(first, end))):
            return False
        return not all(span(row.first, row.end) in self._only_a_value for row in rows)

    def _add_list_without_rows(self, view: View) -> None:
        """A list of the markup whose items are not marked as rows."""
        contents = self._contents
        # A kit draws its table after the empty one that it was given.
        below = range(view.box.top, view.box.top + 24)
        if not view.box.width and not self._table_tops.isdisjoint(below):
            return
        is_form = any(widget.editable for widget in contents.widgets_in(view.order, view.end))
        if is_form or self._holds_a_table(view.order, view.end):
            self._add_box(view)
            return
        start, end = contents.span(view.order, view.end)
        items = [view]
        while len(items) == 1 and (items[0] is view or _wraps_items(items[0])):
            items = [child for child in items[0].children if child.content]
        if items and not contents.count(view.order, view.end):
            return
        if len(items) == 1 and is_placeholder(items[0], contents):
            items, start = [], end
        rows = [Row([], [], item) for item in items]
        for item, row in zip(items, rows, strict=True):
            row.texts = distinct(text.text or text.name for text in contents.texts(item)[:8])
        self._add_rows(self._parts.titled(_kind(view), view, (start, end)), rows)

    def _add_rows(self, area: Area, rows: list[Row]) -> list[Area]:
        made = [Area("row", row.first, row.end, row.box, row.texts, owner=area) for row in rows]
        area.partial = is_partial(rows, self._contents)
        self.areas += [area, *made]
        return made


def _is_a_heading(view: View) -> bool:
    return view.role == pb.ROLE_HEADING


def _kind(view: View) -> str:
    return "table" if view.node.landmark == "table" else "list"


def _fills_its_row(rows: list[Row], contents: Contents) -> bool:
    """Whether the row that holds this list is a mere box around it."""
    if not (outer := rows[0].outer) or len(rows) < 2 or not rows[0].counted:
        return False
    alike = len({tuple(widget.role for widget in row.widgets) for row in rows[:3]}) == 1
    whole = contents.count(outer.first, outer.end) == contents.count(rows[0].first, rows[-1].end)
    return whole and (alike or len(outer.siblings) == 1)


def _is_detail(rows: list[Row], declared: View | None) -> bool:
    """Whether these rows only lay out the facts or the actions of the row that holds them."""
    if any(row.kept for row in rows) or not rows[0].outer:
        return False
    stacked = len(rows) > 1 and not rows[0].box.level_with(rows[1].box)
    return not (declared and stacked and _kind(declared) == "list")


def _are_tools(rows: list[Row]) -> bool:
    """Links side by side and icons alone are tools, tabs or page numbers."""
    wordless = all(len(row.widgets) == 1 and not row.widgets[0].texts for row in rows)
    return is_toolbar(rows) or (wordless and all(row.box.width < _WIDEST_ICON for row in rows))


def _wraps_items(view: View) -> bool:
    if view.role or view.clickable or len({child.role for child in view.children}) != 1:
        return False
    return bool(view.children[0].children or view.children[0].clickable)
