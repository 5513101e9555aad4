"""Hides the earlier screens that a phone app keeps in its tree, under the current one.

A dump does not say what is opaque. A layer that fills the screen is taken for a screen if it has
its own content where the layer below has its own, which no overlay could show.
"""

from perception_svc.building.view import View
from perception_svc.building.views import Page
from trodden_core.v1 import tree_pb2 as pb

_TOP_BAND = 0.12
_MOST_COMPARED = 60


def hide_earlier_screens(page: Page) -> None:
    if page.web:
        return
    for parent in (view for view in page.views if len(view.children) > 1):
        layers = [
            child
            for child in parent.children
            if child.content and child.layer is parent.layer and 2 * child.box.area > page.area
        ]
        layers.sort(key=lambda layer: (_is_raised(layer, page), layer.index))
        for at, earlier in enumerate(layers):
            if any(_is_stacked(later, earlier, page) for later in layers[at + 1 :]):
                for view in page.below(earlier):
                    view.hide()


def _is_raised(layer: View, page: Page) -> bool:
    """An open search view is drawn on top by its elevation, which a dump may not give."""
    searches = "search" in layer.node.key.lower()
    return searches and any(view.node.state.focused for view in page.below(layer))


def _is_stacked(later: View, earlier: View, page: Page) -> bool:
    if later.box.clip(earlier.box).area < 0.9 * earlier.box.area:
        return False
    ours, theirs = _texts(later, page), _texts(earlier, page)
    band = later.box.top + _TOP_BAND * page.height
    at_top = [view for view in ours if view.box.top < band]
    # A header that has not collapsed has its title far down.
    headed = any(
        v.role == pb.ROLE_BAR and v.content and v.box.top < band for v in page.below(later)
    )
    if not (at_top or headed) or not theirs or len(at_top) == len(ours):
        return False
    filled = any(
        (view.node.scrollable or view.role == pb.ROLE_LIST)
        and view.content
        and 2 * view.box.area > later.box.area
        and sum(map(view.holds, ours)) > 1
        for view in page.below(later)
    )
    # A bar floats over content that scrolls, but never over another bar's title.
    fixed = [view for view in theirs if not _scrolls(view, earlier)]
    colliding = [view for view in ours if any(_collide(view, other) for other in fixed)]
    return filled or later.clickable or any(view in at_top for view in colliding)


def _texts(layer: View, page: Page) -> list[View]:
    small = (view for view in page.below(layer) if 4 * view.box.height < page.height)
    return [view for view in small if view.text or view.name][:_MOST_COMPARED]


def _scrolls(view: View, layer: View) -> bool:
    around = (each for each in view.ancestors(30) if layer.holds(each))
    return any(each.node.scrollable or each.role == pb.ROLE_LIST for each in around)


def _collide(one: View, other: View) -> bool:
    return 3 * one.box.clip(other.box).area > min(one.box.area, other.box.area)
