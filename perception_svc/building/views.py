"""Links a tree's nodes to their parents and children, in reading order, with their windows."""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate

from perception_svc.building.pinned_columns import join_pinned_columns
from perception_svc.building.view import View
from trodden_core.datamodel.roles import BESIDE_THE_APP, DIALOGS, OVERLAYS
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb


class TreeError(ValueError):
    """A tree that breaks its contract."""


class Page:
    """The views of a tree, and which of them another window covers."""

    def __init__(self, tree: pb.Tree) -> None:
        self.platform, self.web = tree.platform, tree.platform == pb.PLATFORM_WEB
        self.right_to_left = tree.right_to_left
        views = _link(tree)
        roots = [view for view in views if view.parent is None]
        self.width = tree.width or max((root.box.right for root in roots), default=0)
        self.height = tree.height or max((root.box.bottom for root in roots), default=0)
        self.area = self.width * self.height
        join_pinned_columns(views)
        _measure(views)
        keys = [view.content or view.box for view in views if view.window == pb.WINDOW_KEYBOARD]
        self.keyboard = reduce(Box.union, keys) if keys else None
        self.dialog = _top_dialog(views)
        self._cover(views)
        self.views = _in_reading_order(roots, by_position=not self.web)

    def below(self, view: View) -> list[View]:
        """The view and its descendants."""
        return self.views[view.order : view.end]

    def counts_before(self, views: Iterable[View]) -> list[int]:
        """For each order, and for the end, how many of these views come before it."""
        counts = [0] * (len(self.views) + 1)
        for view in views:
            counts[view.order + 1] += 1
        return list(accumulate(counts))

    def _cover(self, views: list[View]) -> None:
        """A web driver tests what is covered. On a phone it follows from the windows."""
        overlays = [view for view in views if view.layer is view and view.window in OVERLAYS]
        for view in views:
            if self.dialog and not self.web and _is_behind(view, self.dialog):
                view.covered = True
            elif view.covered and not (self.dialog and view.layer is not self.dialog):
                view.hide()
            elif self.keyboard and self.keyboard.has_centre_of(view.box):
                view.covered = view.window != pb.WINDOW_SYSTEM_DIALOG
            elif overlays:
                view.covered = any(_is_beneath(view, overlay) for overlay in reversed(overlays))


def _is_behind(view: View, dialog: View) -> bool:
    """A field in a dialog may show its suggestions over it."""
    over_it = view.window == pb.WINDOW_APP_OVERLAY and view.layer.index > dialog.index
    return view.layer is not dialog and not over_it


def _is_beneath(view: View, overlay: View) -> bool:
    return view.index < overlay.index and view.box.clip(overlay.box).area > 0.9 * view.box.area


def _link(tree: pb.Tree) -> list[View]:
    views: list[View] = []
    for index, node in enumerate(tree.nodes):
        above = node.parent
        if not -1 <= above < index:
            raise TreeError(f"node {index} has parent {above}, which does not come before it")
        parent = views[above] if above >= 0 else None
        view = View(index, node, parent)
        views.append(view)
        if parent:
            parent.children.append(view)
    return views


def _measure(views: list[View]) -> None:
    for view in reversed(views):
        if view.text or (not view.content and (view.name or view.clickable or view.role)):
            view.content = view.box
        if view.content and (parent := view.parent):
            parent.content = parent.content.union(view.content) if parent.content else view.content


def _top_dialog(views: list[View]) -> View | None:
    dialogs = [
        view
        for view in views
        if view.layer is view and view.window in DIALOGS and view.content and not view.covered
    ]
    system = [view for view in dialogs if view.window == pb.WINDOW_SYSTEM_DIALOG]
    return (system or dialogs)[-1] if dialogs else None


def _in_reading_order(roots: list[View], *, by_position: bool) -> list[View]:
    """Leaves out the windows that are no part of the app."""
    ordered: list[View] = []
    pending = roots[::-1]
    while pending:
        view = pending.pop()
        if view.window not in BESIDE_THE_APP:
            view.order = len(ordered)
            view.end = view.order + 1
            ordered.append(view)
            if by_position and len(view.children) > 1:
                view.children = _by_position(view.children)
            pending += view.children[::-1]
    for view in reversed(ordered):
        if view.parent and view.end > view.parent.end:
            view.parent.end = view.end
    return ordered


def _by_position(views: list[View]) -> list[View]:
    """Phone toolkits list children as they are drawn, so a title bar may come last."""
    placed = sorted(((view.content or view.box, view) for view in views), key=lambda p: p[0].top)
    lines: list[list[tuple[Box, View]]] = []
    for box, view in placed:
        if lines and (first := lines[-1][0][0]).level_with(box) and first.height < 4 * box.height:
            lines[-1].append((box, view))
        else:
            lines.append([(box, view)])
    return [view for line in lines for _, view in sorted(line, key=lambda pair: pair[0].left)]
