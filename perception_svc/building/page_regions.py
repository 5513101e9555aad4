"""Finds a screen's sections, forms, bars and dialog, and the titles that regions stand under."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache, reduce

from perception_svc.building.contents import Contents
from perception_svc.building.region_tree import Area
from perception_svc.building.view import CELLS, View
from perception_svc.building.views import Page
from perception_svc.texts import caption, distinct, is_figure, stable_key, tokens
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

_MOST_REGIONS = 150
"""Of sections under a heading, and of boxes that have only a class or an id."""
_KINDS = {
    pb.ROLE_SECTION: "section",
    pb.ROLE_FORM: "form",
    pb.ROLE_NAVIGATION: "navigation",
    pb.ROLE_BAR: "header",
}
_PERIPHERAL = frozenset({"navigation", "header", "aside", "footer"})
_BY_NAME = {"sidebar": "aside", "footer": "footer"}
_SIDE_MENUS = frozenset({"menu", "nav", "navigation", "sidebar", "side", "sider", "sidemenu"})
_COMMANDS = frozenset(
    {"tools", "toolbar", "actions", "buttons", "menu", "nav", "tabs", "filters"}
    | {"pagination", "pager", "breadcrumb", "breadcrumbs"}
)
_PAGERS = frozenset({"pagination", "pager", "paginator", "paging"})
_HEADS = frozenset({"head", "header", "heading", "title", "hd"})
_MESSAGES = frozenset({"messages", "messagelist", "error", "errors", "toasts"})
_NEAREST_HEADINGS = 50
_UNKNOWN_LEVEL = 7
_TITLE_CLASS = re.compile(
    r"(card|panel|box|section|group|modal|dialog|descriptions|widget|collapse)"
    r"[-_]*(head|header|heading|title|hd)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Heading:
    at: int
    """The index of its line."""
    end: int
    """Where the lines that it titles end."""
    level: int
    in_a_row: bool
    scope: View | None


class Parts:
    """The regions that headings and the markup make, and the titles of any other."""

    def __init__(self, contents: Contents) -> None:
        self._contents, self._lines, self._page = contents, contents.lines, contents.page
        self._widgets = [contents.widget_of.get(line.views[0]) for line in self._lines]
        self._kinds = {view: kind for view in self._page.views if (kind := _kind(view, self._page))}
        self._peripheral: set[View] = set()
        for view, kind in self._kinds.items():
            if kind in _PERIPHERAL and view not in self._peripheral:
                self._peripheral.update(self._page.below(view))
        self._headings = self._find_headings()
        self._outer_headings = [each for each in self._headings if not each.in_a_row]

    def all(self) -> list[Area]:
        """Sections with the same content are one, with the names of them all."""
        found: dict[object, Area] = {}
        for area in (*self._containers(), *self._sections()):
            start, end = area.lines or (0, 0)
            same = (start, end) if area.kind == "section" and start < end else area
            if (known := found.setdefault(same, area)) is not area:
                known.titles = distinct([*known.titles, *area.titles])
                known.keys = distinct([*known.keys, *area.keys])
                known.first, known.end = min(known.first, area.first), max(known.end, area.end)
        return [*found.values(), *self._articles()]

    def _articles(self) -> list[Area]:
        found = []
        for view in self._page.views:
            if view.node.landmark == "article" and not view.covered and not self._in_a_row(view):
                found.append(self.titled("article", view, self._span(view)))
                found[-1].guessed = True
        return found

    def _sections(self) -> list[Area]:
        found = []
        for each in self._headings[:_MOST_REGIONS]:
            if each.end > each.at + 1 and each.scope:
                view = self._lines[each.at].views[0]
                area = self._region("section", view, each.at + 1, each.end, [each])
                area.first, area.end = self._opening(each.at, each.scope).order, each.scope.end
                if each.end < self._span(each.scope)[1]:
                    area.end = self._opening(each.end, each.scope).order
                # A title in the top bar may head the whole page, which is no bar.
                titled = self._lines[each.at + 1 : each.end]
                area.peripheral &= all(line.views[0] in self._peripheral for line in titled)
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

    def _containers(self) -> list[Area]:
        found, dialog = list[Area](), self._page.dialog
        for view in self._page.views:
            kind = "dialog" if view is dialog else self._kinds.get(view, "")
            named = view.children and (view.node.key or view.node.class_name) and not view.role
            keyed = view.text and stable_key(view.node.key) and not view.clickable
            if not kind and (len(found) >= _MOST_REGIONS or not (named or keyed)):
                continue
            if dialog and view is not dialog and view.holds(dialog):
                continue
            if not view.covered and (kind == "dialog" or not self._in_a_row(view)):
                start, end = self._span(view)
                own = self._own_heading(view, start, end)
                if kind != "dialog" and kind not in _PERIPHERAL:
                    start += len(own)
                region = self._region(kind or "section", view, start, end, own, [view])
                if kind or region.keys:
                    found.append(region)
        return found

    def _own_heading(self, view: View, start: int, end: int) -> list[_Heading]:
        """The heading that it begins with, if that titles all of it."""
        at = bisect_left(self._headings, start, key=lambda heading: heading.at)
        heading = next((each for each in self._headings[at : at + 1] if each.at == start), None)
        whole = heading and (heading.end >= end or view.role in (pb.ROLE_FORM, pb.ROLE_SECTION))
        return [heading] if heading and whole and end > start + 1 else []

    def _is_styled_as_a_heading(self, at: int) -> bool:
        """Whether it is the title of a card or a panel, as only a class says."""
        line, widget = self._lines[at], self._widgets[at]
        if (
            not self._page.web
            or not widget
            or widget.interactive
            or widget.item
            or len(line.text) > 100
        ):
            return False
        own = [v for v in (line.views[0], *line.views[0].ancestors(3)) if self._span(v)[0] == at]
        if any(view.role == pb.ROLE_ROW or view.node.landmark in CELLS for view in own):
            return False
        names = (
            name
            for view in own
            if self._span(view)[1] <= at + 3
            for name in view.node.class_name.split()
        )
        return any(_TITLE_CLASS.search(name) for name in names)

    def _find_headings(self) -> list[_Heading]:
        found: list[_Heading] = []
        for at in reversed(range(len(self._lines))):
            view, widget = self._lines[at].views[0], self._widgets[at]
            declared = pb.ROLE_HEADING in (view.text_role, widget and widget.role)
            if not (declared or self._is_styled_as_a_heading(at)) or is_figure(
                self._lines[at].text
            ):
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
        start, end = self._span(scope)
        last = end - 1
        # A box that is called a header holds the heading, and not what the heading titles.
        if not scope.role and not _HEADS.isdisjoint(scope.kind[-1:]) and end - start < 12:
            return False
        heading, line = self._lines[at].views[0], self._lines[last].views[0]
        return last > at and not heading.box.level_with(line.box)

    def titled(self, kind: str, holder: View, lines: tuple[int, int]) -> Area:
        """It is titled by the heading that it stands under, or else by a line just above it."""
        start, end = lines
        first = min(start, self._span(holder)[0])
        earlier = bisect_left(self._outer_headings, start, key=lambda heading: heading.at)
        nearest = self._outer_headings[max(0, earlier - _NEAREST_HEADINGS) : earlier]
        over = [each for each in nearest if first < each.end or first == each.end == end]
        alone = [v for v in holder.ancestors(3) if self._span(v)[1] - end <= 2]
        region = self._region(kind, holder, start, end, over[-1:], [holder, *alone])
        region.peripheral |= holder.node.landmark == "listbox" or self._is_of_commands(
            holder, start, end
        )
        before = self._widgets[first - 1] if first else None
        if before and not before.item and not before.interactive and len(before.label) <= 40:
            region.titles[:] = distinct([*region.titles, caption(before.label)])
        return region

    def _is_of_commands(self, holder: View, start: int, end: int) -> bool:
        """Whether it is a menu, a pager, a set of tools or a place for messages."""
        names = tokens(f"{holder.node.key} {holder.node.class_name}")
        if "errorlist" in names or (start == end and not _MESSAGES.isdisjoint(names)):
            return True
        if not _PAGERS.isdisjoint(tokens(holder.node.class_name.partition(" ")[0])[-1:]):
            return True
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
            peripheral=view in self._peripheral,
        )

    def _span(self, view: View) -> tuple[int, int]:
        return self._contents.span(view.order, view.end)

    def _in_a_row(self, view: View) -> bool:
        start, end = self._span(view)
        if start == end:
            widgets = self._contents.widgets_in(view.order, view.end)
            return any(each.item for each in widgets) or not (
                (widgets and view.role) or view.node.key
            )
        first, last = self._widgets[start], self._widgets[end - 1]
        if not (first and last and first.item):
            return False
        before, after = self._widgets[start - 1 : start], self._widgets[end : end + 1]
        beside = any(w and w.list_number == first.list_number for w in (*before, *after))
        return beside and (first.list_number, first.item) == (last.list_number, last.item)


def _kind(view: View, page: Page) -> str:
    node = view.node
    if node.landmark in _PERIPHERAL:
        return node.landmark
    kind = _KINDS.get(view.role) or _kind_by_name(node.key, node.class_name)
    return kind or "aside" * _is_a_side_menu(view, page)


def _is_a_side_menu(view: View, page: Page) -> bool:
    """A narrow column at the edge of a page, whose markup calls it a menu."""
    box = view.box
    if not page.web or view.clickable or view.end - view.order < 8 or 3 * box.width > page.width:
        return False
    at_an_edge = 20 * min(box.left, page.width - box.right) < page.width
    upright = view.window == pb.WINDOW_APP and 2 * box.height > box.width > 0
    return at_an_edge and upright and not _SIDE_MENUS.isdisjoint(view.markup)


@lru_cache(maxsize=4096)
def _kind_by_name(key: str, classes: str) -> str:
    named = (_BY_NAME.get(name, "") for name in (key, *classes.split()[:2]))
    return next(filter(None, named), "")
