"""Tells whether scrolling may bring more of a list's rows."""

from functools import reduce
from itertools import takewhile

from perception_svc.building.contents import Contents
from perception_svc.building.lists import Row
from perception_svc.building.view import View
from trodden_core.screens.geometry import Box

_TALLEST_HEAD = 150


def is_partial(rows: list[Row], contents: Contents) -> bool:
    page = contents.page
    if len(rows) < (3 if page.web else 1):
        return False
    boxes = [row.box for row in rows]
    box, tallest = reduce(Box.union, boxes), max(each.height for each in boxes)
    around = page.views[rows[0].first].ancestors(6 if page.web else 30)
    if page.web:
        # A virtual list keeps room for the rows that it does not draw.
        own = takewhile(lambda view: _shows_only(view, rows, box, contents), around)
        return any(_room(view, page.height) > box.height + 3 * tallest for view in own)
    # A pager brings more of its own pages, and no more of a list that is on one.
    holder = page.views[rows[0].first].parent
    outer = (view for view in around if view is holder or "Pager" not in view.node.class_name)
    scroller = next((view for view in outer if view.node.scrollable), None)
    if not scroller or not scroller.content:
        return False
    shown, window = scroller.content, scroller.box
    if len(rows) > 1 and box.height < 1.2 * tallest:
        return box.width > 0.85 * window.width and window.height < 2 * tallest
    if scroller.node.scroll_height:  # It has been scrolled through, and the tree has it all.
        return False
    at_an_end = min(shown.bottom - box.bottom, box.top - shown.top) < tallest
    return at_an_end and shown.height > 0.7 * window.height


def _shows_only(view: View, rows: list[Row], box: Box, contents: Contents) -> bool:
    """Whether it holds nothing but the rows and their headers."""
    if contents.count(rows[-1].end, view.end):
        return False
    before = contents.widgets_in(view.order, min(rows[0].first, view.order + 50))
    return not before or box.top - before[0].view.box.top <= _TALLEST_HEAD


def _room(view: View, screen: int) -> int:
    """The height of what it scrolls over, or its own if that is made to be scrolled over."""
    if view.node.scroll_height > view.box.height + 2:
        return view.node.scroll_height
    window = view.parent.box.height if view.parent and view.parent.parent else 0
    overflows = 0 < window < view.box.height - 40 or view.box.height > 3 * screen
    return view.box.height * overflows
