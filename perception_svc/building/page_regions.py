"""Finds the regions that a check can be confined to: lists, sections, forms, the footer."""

from dataclasses import dataclass
from functools import reduce

from perception_svc.building.lists import Row
from perception_svc.building.region_tree import Area, Contents
from perception_svc.building.tables import rows_and_cells
from perception_svc.building.views import Page, View
from perception_svc.texts import caption, distinct, stable_key, tokens
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_MOST_REGIONS = 150
"""Of each of the three sorts."""
_KINDS = {
    pb.ROLE_SECTION: "section",
    pb.ROLE_FORM: "form",
    pb.ROLE_NAVIGATION: "navigation",
    pb.ROLE_BAR: "header",
}
_PERIPHERAL = frozenset({"navigation", "header", "aside", "footer"})
_BY_NAME = {"sidebar": "aside", "footer": "footer"}
_COMMANDS = frozenset(
    {"tools", "toolbar", "actions", "buttons", "menu", "nav", "tabs", "filters"}
    | {"pagination", "pager", "breadcrumb", "breadcrumbs"}
)
_UNKNOWN_LEVEL = 7


def find_regions(lists: list[list[Row]], contents: Contents, page: Page) -> list[Area]:
    finder = _Finder(contents, page)
    return [*finder.lists(lists), *finder.containers(), *finder.sections()]


@dataclass(frozen=True)
class _Heading:
    at: int
    """The index of its line."""
    end: int
    """Where the lines that it titles end."""
    level: int
    in_a_row: bool
    scope: View | None


class _Finder:
    def __init__(self, contents: Contents, page: Page) -> None:
        self._contents, self._lines, self._page = contents, contents.lines, page
        self._widgets = [contents.widget_of.get(line.views[0]) for line in self._lines]
        self._headings = self._find_headings()

    def lists(self, lists: list[list[Row]]) -> list[Area]:
        found: list[Area] = []
        inner: list[Area] = []
        holders = set()
        for rows in lists:
            kept = [row for row in rows if row.kept]
            first = kept[0].view or kept[0].widgets[0].view
            last = kept[-1].view or kept[-1].widgets[-1].view
            around = [view for view in first.ancestors(30) if view.holds(last)]
            if first.covered or not around:
                continue
            declared = next((view for view in around[:3] if view.role == pb.ROLE_LIST), None)
            declared = declared if kept[0].declared else None
            holders.add(holder := declared or around[0])
            start, end = self._contents.span(first.order, last.end)
            found.append(area := self._list(holder, start, end, guessed=not declared))
            if not declared:
                area.first, area.end = first.order, last.end
            inner += rows_and_cells(rows, area, self._contents)
        for view in self._page.views:
            is_article = view.node.landmark == "article"
            if not (is_article or view.role == pb.ROLE_LIST) or view in holders or view.covered:
                continue
            if len(found) >= _MOST_REGIONS or self._in_a_row(view):
                continue
            start, end = self._span(view)
            # A table of nothing but column headings has no rows.
            if view.node.landmark == "table" and self._is_one_row(start, end):
                start = end
            found.append(self._list(view, start, end, is_article, "article" if is_article else ""))
        return [*found, *inner]

    def sections(self) -> list[Area]:
        found = []
        for each in self._headings[:_MOST_REGIONS]:
            if each.end > each.at + 1 and each.scope:
                view = self._lines[each.at].views[0]
                area = self._region("section", view, each.at + 1, each.end, [each])
                area.first, area.end = self._opening(each.at, each.scope).order, each.scope.end
                if each.end < self._span(each.scope)[1]:
                    area.end = self._opening(each.end, each.scope).order
                below = self._contents.widgets_in(area.first, area.end)
                area.box = reduce(Box.union, (widget.view.box for widget in below), view.box)
                found.append(area)
        return found

    def _opening(self, at: int, scope: View) -> View:
        """The outermost view in the scope that begins with this line."""
        view = self._lines[at].views[0]
        while (outer := view.parent) and outer is not scope and self._span(outer)[0] == at:
            view = outer
        return view

    def containers(self) -> list[Area]:
        found = []
        for view in self._page.views:
            kind = "dialog" if view is self._page.dialog else _kind(view)
            named = view.children and (view.node.key or view.node.class_name) and not view.role
            keyed = view.text and stable_key(view.node.key) and not view.clickable
            if (kind or named or keyed) and not view.covered and not self._in_a_row(view):
                start, end = self._span(view)
                own = [each for each in self._headings if each.at == start and end > start + 1]
                if kind != "dialog" and kind not in _PERIPHERAL:
                    start += len(own)
                region = self._region(kind or "section", view, start, end, own, [view])
                if kind or region.keys:
                    found.append(region)
            if len(found) >= _MOST_REGIONS:
                break
        return found

    def _find_headings(self) -> list[_Heading]:
        found: list[_Heading] = []
        for at in reversed(range(len(self._lines))):
            view, widget = self._lines[at].views[0], self._widgets[at]
            if pb.ROLE_HEADING not in (view.text_role, widget and widget.role):
                continue
            levels = (each.node.level for each in (view, *view.ancestors(3)))
            level = next(filter(None, levels), _UNKNOWN_LEVEL)
            scope = next((v for v in view.ancestors(12) if self._reaches_below(v, at)), None)
            end = self._span(scope)[1] if scope else at + 1
            peers = (each.at for each in reversed(found) if each.level <= level or each.at >= end)
            in_a_row = bool(widget and widget.item)
            found.append(_Heading(at, min(end, next(peers, end)), level, in_a_row, scope))
        return found[::-1]

    def _reaches_below(self, scope: View, at: int) -> bool:
        last = self._span(scope)[1] - 1
        heading, line = self._lines[at].views[0], self._lines[last].views[0]
        return last > at and not heading.box.level_with(line.box)

    def _list(self, holder: View, start: int, end: int, guessed: bool, kind: str = "") -> Area:
        """It is titled by the heading that it stands under, or else by a line just above it."""
        first = min(start, self._span(holder)[0])
        over = [h for h in self._headings if h.at < start and first <= h.end and not h.in_a_row]
        alone = [v for v in holder.ancestors(3) if self._span(v)[1] - end <= 2]
        kind = kind or ("table" if holder.node.landmark == "table" else "list")
        region = self._region(kind, holder, start, end, over[-1:], [holder, *alone])
        region.guessed = guessed
        region.peripheral |= self._is_of_commands(holder, start, end)
        before = self._widgets[first - 1] if first else None
        if before and not before.item and not before.interactive and len(before.label) <= 40:
            region.titles[:] = distinct([*region.titles, caption(before.label)])
        return region

    def _is_of_commands(self, holder: View, start: int, end: int) -> bool:
        """Whether it is a menu, a pager or a set of tools that is marked up as a list."""
        names = tokens(f"{holder.node.key} {holder.node.class_name}")
        widgets = self._widgets[start:end]
        only_controls = all(each and each.interactive and len(each.row) < 2 for each in widgets)
        return only_controls and not _COMMANDS.isdisjoint(names)

    def _region(
        self,
        kind: str,
        view: View,
        start: int,
        end: int,
        headings: list[_Heading],
        holders: list[View] | None = None,
    ) -> Area:
        titles = [caption(self._lines[each.at].text) for each in headings]
        keys = []
        for holder in holders or ():
            titles.append(holder.name)
            classes = holder.node.class_name.split()[:3] if self._page.web else []
            keys += [" ".join(tokens(key)) for key in (stable_key(holder.node.key), *classes)]
        return Area(
            kind,
            view.order,
            view.end,
            view.box,
            titles=distinct(titles),
            keys=distinct(keys),
            lines=(start, end),
            peripheral=any(_kind(each) in _PERIPHERAL for each in (view, *view.ancestors(30))),
        )

    def _span(self, view: View) -> tuple[int, int]:
        return self._contents.span(view.order, view.end)

    def _is_one_row(self, start: int, end: int) -> bool:
        views = [line.views[0] for line in self._lines[start:end][:30]]
        rows = {
            next((v for v in each.ancestors(4) if v.role == pb.ROLE_ROW), None) for each in views
        }
        return len(rows) == 1

    def _in_a_row(self, view: View) -> bool:
        start, end = self._span(view)
        if start == end:
            return view.role != pb.ROLE_LIST and not view.node.key
        first, last = self._widgets[start], self._widgets[end - 1]
        if not (first and last and first.item):
            return False
        before, after = self._widgets[start - 1 : start], self._widgets[end : end + 1]
        beside = any(w and w.list_number == first.list_number for w in (*before, *after))
        return beside and (first.list_number, first.item) == (last.list_number, last.item)


def _kind(view: View) -> str:
    node = view.node
    if node.landmark in _PERIPHERAL:
        return node.landmark
    named = (_BY_NAME.get(name, "") for name in (node.key, *node.class_name.split()[:2]))
    return _KINDS.get(view.role) or next(filter(None, named), "")
