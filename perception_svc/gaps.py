"""Finds the areas that only a screenshot can explain, such as a canvas or an unnamed icon."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Gap

_MOST_CONTROLS = 200
# Shares of the screen.
_LEAST_CANVAS, _LEAST_VIEW, _MOST_CONTROL = 0.02, 0.1, 0.25
_MOST_WIDGETS_OVER_A_VIEW = 8
_ONLY_ARRANGES = re.compile(r"Layout|ViewGroup|Pager|ScrollView|^Window$|^Application$")
_STATUS_BARS = {pb.PLATFORM_ANDROID: 0.033, pb.PLATFORM_IOS: 0.045}


def _within(box: Box, by_height: list[Widget]) -> Iterator[Widget]:
    ends = (bisect_left(by_height, y, key=_middle) for y in (box.top, box.bottom))
    level = map(by_height.__getitem__, range(*ends))
    return (widget for widget in level if box.has_centre_of(widget.view.box))


def _middle(widget: Widget) -> int:
    return (widget.view.box.top + widget.view.box.bottom) // 2


def find_gaps(widgets: list[Widget], page: Page) -> Iterator[Gap]:
    """`widgets` are those that are not covered."""
    by_height = sorted(widgets, key=_middle)
    surfaces = _canvases(widgets, page) if page.web else _opaque_views(by_height, page)
    for view in surfaces:
        yield _gap(Gap.KIND_SURFACE, view, page)
    for widget in widgets:
        for view in (part for part in widget.parts if part.node.may_hold_links):
            yield _gap(Gap.KIND_LINKS, view, page)
    unnamed = [widget for widget in widgets if _is_unnamed(widget, page)][:_MOST_CONTROLS]
    for view in (widget.view for widget in unnamed):
        box = view.box
        # What a bare wrapper shows belongs to the widgets that lie in it.
        inner = _within(box, by_height)
        wraps = any((w.label or w.icon) and w.view.box.area <= box.area for w in inner)
        if not wraps and not any(map(view.holds, surfaces)):
            icon = 2 * box.width < 3 * box.height or box.width < page.width / 12
            yield _gap(Gap.KIND_ICON if icon else Gap.KIND_PICTURE, view, page)


def app_area(platform: pb.Platform.ValueType, width: int, height: int) -> Box:
    """The screen below a phone's status bar, whose clock is no part of the app."""
    bar = _STATUS_BARS.get(platform, 0) if height > width else 0
    return Box(0, round(bar * height), width, height)


def _is_unnamed(widget: Widget, page: Page) -> bool:
    nameless = widget.interactive and not widget.label and not widget.icon
    return nameless and not widget.editable and widget.view.box.area < _MOST_CONTROL * page.area


def _canvases(widgets: list[Widget], page: Page) -> list[View]:
    """A small one in a control is that control's picture."""
    controls = {widget.view for widget in widgets if widget.interactive}
    return [
        view
        for view in page.views
        if view.node.surface and min(view.box.width, view.box.height) >= 12
        if view.box.area >= _LEAST_CANVAS * page.area
        or controls.isdisjoint((view, *view.ancestors(len(page.views))))
    ]


def _opaque_views(by_height: list[Widget], page: Page) -> list[View]:
    """A phone's tree does not say which views draw, so size and emptiness have to."""
    large = [view for view in page.views if view.box.area >= _LEAST_VIEW * page.area]
    found = [view for view in large if view.node.surface or _is_opaque(view, by_height, page)]
    if not found and not any(widget.label or widget.icon for widget in by_height):
        shown = [view for view in large if not view.covered]
        return [max(reversed(shown), key=lambda view: view.box.area)] if shown else []
    return found


def _is_opaque(view: View, by_height: list[Widget], page: Page) -> bool:
    if view.children or view.role or view.text or _ONLY_ARRANGES.search(view.node.class_name):
        return False
    if (view.name or view.clickable) and view.box.area < _MOST_CONTROL * page.area:
        return False
    boxes = (w.view.box for w in _within(view.box, by_height) if not w.view.holds(view))
    over = list(islice(boxes, _MOST_WIDGETS_OVER_A_VIEW + 1))
    mostly_bare = 4 * sum(box.area for box in over) < view.box.area
    return mostly_bare and len(over) <= _MOST_WIDGETS_OVER_A_VIEW and not view.covered


def _gap(kind: Gap.Kind.ValueType, view: View, page: Page) -> Gap:
    gap = Gap(kind=kind, node=view.index, window=view.window)
    shown = view.box.clip(
        Box(0, 0, page.width, page.keyboard.top if page.keyboard else page.height)
    )
    if page.web:
        for above in view.ancestors(32):
            if above.node.scrollable and above.parent:
                shown = shown.clip(above.box)
        slack = view.box.height // 50
        gap.above = not view.covered and view.box.top < shown.top - slack
        gap.below = not view.covered and view.box.bottom > shown.bottom + slack
    if kind == Gap.KIND_SURFACE:
        shown = shown.clip(app_area(page.platform, page.width, page.height))
    enough = kind == Gap.KIND_SURFACE or shown.area >= 0.9 * view.box.area
    if shown.area and enough and not (view.covered or view.node.offscreen):
        gap.bounds.CopyFrom(shown.rect())
    return gap
