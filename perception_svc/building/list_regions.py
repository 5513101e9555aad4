"""Makes regions of a screen's lists and tables, with their rows, cells and captioned values."""

from functools import reduce
from itertools import pairwise, takewhile

from perception_svc.building.captions import read_only_fields, values_in_views
from perception_svc.building.contents import Contents
from perception_svc.building.line_captions import values_in_lines
from perception_svc.building.lists import Row, is_toolbar
from perception_svc.building.page_regions import Parts
from perception_svc.building.placeholders import is_placeholder
from perception_svc.building.region_tree import Area
from perception_svc.building.table_regions import find_cells, find_totals, values_in_table
from perception_svc.building.tables import Table
from perception_svc.building.view import View
from perception_svc.texts import distinct
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_MOST_NODES_IN_A_ROW = 200


def find_regions(lists: list[list[Row]], tables: list[Table], contents: Contents) -> list[Area]:
    return _Finder(lists, tables, contents).regions()


class _Finder:
    def __init__(self, lists: list[list[Row]], tables: list[Table], contents: Contents) -> None:
        self._contents, self._page, self._parts = contents, contents.page, Parts(contents)
        self._lists, self._tables = lists, tables
        self._rows = [row for rows in lists for row in rows[:1]]
        self._found: list[Area] = []
        self._boxes: list[Area] = []
        self._done: set[View] = set()
        """The lists of the markup that are accounted for."""
        self._values: list[Area] = []

    def regions(self) -> list[Area]:
        contents = self._contents
        rows = {row.first: row for rows in self._lists for row in rows if row.counted}
        for table in self._tables:
            self._add_table(table, [rows[strip.first] for strip in table.rows])
        strips = (s for table in self._tables for s in (*table.head, *table.rows, *table.totals))
        taken = {strip.cells[0].parent or strip.cells[0] for strip in strips}
        declared = [v for v in self._page.views if v.role == pb.ROLE_LIST and not v.covered]
        self._values += values_in_views(contents, taken) + values_in_lines(contents)
        self._captioned = {area.lines for area in self._values}
        for view in declared:
            if view.node.landmark.endswith("table") and view not in self._done:
                self._add_table_of_values(view)
        for each in self._lists:
            self._add_list(each)
        for view in declared:
            if view not in self._done:
                self._add_list_without_rows(view)
        values = {(*area.titles[:1], area.first, area.text): area for area in self._values}
        return [
            *self._parts.all(),
            *self._boxes,
            *self._found,
            *values.values(),
            *read_only_fields(contents),
        ]

    def _add_table(self, table: Table, rows: list[Row]) -> None:
        within = self._page.views[table.first : table.end]
        outer = (view for view in within if view.node.landmark == "table")
        self._done.update(view for view in outer if not _lies_in_a_cell(view, table))
        self._done.add(table.holder)
        start = rows[0].first if rows else table.end
        last = max((strip.end for strip in (*table.rows, *table.totals)), default=table.end)
        area = self._parts.titled("table", table.holder, self._contents.span(start, last))
        area.first, area.end, area.columns = table.first, table.end, table.names
        if table.guessed:
            area.box = reduce(Box.union, (each.box for each in (*table.head, *table.rows)))
        made = self._add_rows(area, table.holder, rows)
        cells = find_cells(table, made, self._contents)
        self._found += cells
        for cell in cells:
            if cell.parent and cell.text:
                cell.parent.titles = distinct([*cell.parent.titles, cell.text])
        self._values += find_totals(table, self._contents)

    def _add_table_of_values(self, view: View) -> None:
        """A table that holds captioned values, or lays out a page or a form, has no rows."""
        values, marked = values_in_table(view, self._contents)
        self._values += values
        cells = [each for each in self._page.below(view) if each.node.landmark == "cell"]
        spans = [self._contents.span(cell.order, cell.end) for cell in cells if cell.content]
        captioned = bool(spans) and all(
            span in self._captioned or (span[0] + 1, span[1]) in self._captioned for span in spans
        )
        large = any(cell.end - cell.order > _MOST_NODES_IN_A_ROW for cell in cells)
        nests = any(view.holds(table.holder) for table in self._tables)
        if marked or captioned or large or nests or view.node.landmark == "layout table":
            self._add_box(view)

    def _add_box(self, view: View) -> None:
        self._done.add(view)
        area = self._parts.titled("section", view, self._contents.span(view.order, view.end))
        area.keys.append("table" if view.node.landmark == "table" else "list")
        self._boxes.append(area)

    def _add_list(self, siblings: list[Row]) -> None:
        rows = [row for row in siblings if row.counted]
        if not rows or rows[0].in_a_table:
            return
        first, last = self._page.views[rows[0].first], self._page.views[rows[-1].end - 1]
        around = [view for view in first.ancestors(30) if view.holds(last)]
        declared = next((view for view in around[:3] if view.role == pb.ROLE_LIST), None)
        declared = declared if rows[0].declared else None
        if first.covered or not around or declared in self._done:
            return
        if declared:
            self._done.add(declared)
        if self._is_detail(rows) or not (declared or self._are_items(rows)):
            return
        holder = declared or around[0]
        kind = "table" if holder.node.landmark == "table" else "list"
        area = self._parts.titled(kind, holder, self._contents.span(first.order, rows[-1].end))
        if not declared:
            area.guessed = holder.role != pb.ROLE_LIST
            area.first, area.end = first.order, rows[-1].end
            self._done.add(holder)
        # Links side by side and buttons without words are tools, tabs or page numbers.
        wordless = not any(widget.texts for row in rows for widget in row.widgets)
        area.peripheral |= (
            self._page.web
            and len(rows) > 1
            and (
                is_toolbar(rows)
                or (wordless and all(len(row.widgets) == 1 and row.box.width < 80 for row in rows))
            )
        )
        self._add_rows(area, holder, rows)

    def _is_detail(self, rows: list[Row]) -> bool:
        """Whether these rows only lay out the facts or the actions of the row that holds them."""
        if any(row.kept for row in rows) or not rows[0].outer:
            return False
        stacked = len(rows) > 1 and not rows[0].box.level_with(rows[1].box)
        in_a_table = any(
            view.node.landmark == "table" for view in self._page.views[rows[0].first].ancestors(2)
        )
        return not (rows[0].declared and stacked and not in_a_table)

    def _are_items(self, rows: list[Row]) -> bool:
        """Boxes that look alike may be the parts of a page, or captions with their values."""
        first, end = rows[0].first, rows[-1].end
        if any(first <= box.first < end for box in self._boxes):
            return False
        span = self._contents.span
        between = sum(len(range(*span(one.end, other.first))) for one, other in pairwise(rows))
        if 2 * between > len(range(*span(first, end))) or (
            len(rows) == 1 and any(each.outer is rows[0] and each.counted for each in self._rows)
        ):
            return False
        sure = {(a.first, a.end) for a in self._values if not a.guessed and first <= a.first < end}
        return not all(self._is_one_value(row, sure) for row in rows)

    def _is_one_value(self, row: Row, values: set[tuple[int, int]]) -> bool:
        views = self._page.views[row.first : row.end]
        texts = [text for text in views if text.text]
        inner = (span for span in values if row.first <= span[0] < row.end)
        return bool(texts) and any(a <= texts[0].order and texts[-1].order < b for a, b in inner)

    def _add_list_without_rows(self, view: View) -> None:
        """A list of the markup whose items are not marked as rows."""
        contents = self._contents
        span, widgets = (
            contents.span(view.order, view.end),
            contents.widgets_in(view.order, view.end),
        )
        if not view.box.width and any(
            0 <= t.holder.box.top - view.box.top < 24 for t in self._tables
        ):
            return None  # A kit draws its table after the empty one that it was given.
        if any(widget.editable for widget in widgets) or any(
            view.holds(t.holder) for t in self._tables
        ):
            return self._add_box(view)
        items = [view]
        while len(items) == 1 and (items[0] is view or _wraps_items(items[0])):
            items = [child for child in items[0].children if child.content]
        if len(items) == 1 and is_placeholder(items[0], contents):
            items, span = [], (span[1], span[1])
        area = self._parts.titled("table" if view.node.landmark == "table" else "list", view, span)
        rows = [
            Row([], [], item, texts=distinct(t.text for t in contents.texts(item)[:8]))
            for item in items
        ]
        self._add_rows(area, view, rows)
        return None

    def _add_rows(self, area: Area, holder: View, rows: list[Row]) -> list[Area]:
        made = [Area("row", row.first, row.end, row.box, row.texts) for row in rows]
        area.partial = bool(made) and self._is_partial(made, holder)
        self._found += [area, *made]
        return made

    def _is_partial(self, rows: list[Area], holder: View) -> bool:
        """Whether scrolling may bring more of its rows."""
        first = self._page.views[rows[0].first]
        box = reduce(Box.union, (row.box for row in rows))
        row = max(each.box.height for each in rows)
        around = list(first.ancestors(30))
        scroller = next((view for view in around if view.node.scrollable), None)
        if self._page.web:
            # A virtual list keeps room for the rows that it does not draw.
            own = takewhile(lambda view: not self._shows_more(view, rows), around[:6])
            return len(rows) > 2 and any(self._room(view) > box.height + 3 * row for view in own)
        if not scroller or not scroller.content:
            return False
        shown, window = scroller.content, scroller.box
        across = len(rows) > 1 and box.height < 1.2 * row
        if across:
            return box.width > 0.85 * window.width and window.height < 2 * row
        filled = shown.height > 0.7 * window.height
        return filled and (shown.bottom - box.bottom < row or box.top - shown.top < row)

    def _room(self, view: View) -> int:
        """The height of what it scrolls over, or its own if that is made to be scrolled over."""
        if view.node.scroll_height > view.box.height + 2:
            return view.node.scroll_height
        window = view.parent.box.height if view.parent and view.parent.parent else 0
        overflows = 0 < window < view.box.height - 40 or view.box.height > 3 * self._page.height
        return view.box.height * overflows

    def _shows_more(self, view: View, rows: list[Area]) -> bool:
        """Whether it holds more than the rows and a line of headers."""
        first, end = rows[0].first, max(row.end for row in rows)
        before = self._contents.widgets_in(view.order, first)
        others = before and min(row.box.top for row in rows) - before[0].view.box.top > 150
        return bool(others or self._contents.widgets_in(end, view.end))


def _lies_in_a_cell(view: View, table: Table) -> bool:
    return any(
        each.role == pb.ROLE_ROW and each.order >= table.first for each in view.ancestors(12)
    )


def _wraps_items(view: View) -> bool:
    return (
        not (view.role or view.clickable)
        and len({child.role for child in view.children}) == 1
        and bool(view.children[0].children or view.children[0].clickable)
    )
