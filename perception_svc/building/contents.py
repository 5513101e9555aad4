"""Looks up the lines, texts and widgets that lie in a view."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from perception_svc.building.text_lines import Line, read_lines
from perception_svc.building.view import View
from perception_svc.building.views import Page
from perception_svc.building.widgets import Widget
from trodden_core.datamodel.roles import HOLD_A_VALUE, PICTURES
from trodden_core.text import NUMBER
from trodden_core.v1 import tree_pb2 as pb

_PLAIN = (pb.ROLE_UNSPECIFIED, pb.ROLE_TEXT)


class Contents:
    """What can be seen of a page. A run of views is given by its first order and its end."""

    def __init__(self, lines: list[Line], widgets: list[Widget], page: Page) -> None:
        self.lines, self.widgets, self.page = lines, widgets, page
        self.widget_of = {part: widget for widget in widgets for part in widget.parts}
        self.field_names = {name for w in widgets if w.editable for name in (w.label, *w.aliases)}
        self._texts = list(dict.fromkeys(view for line in lines for view in line.views))
        self._line_orders = [line.views[0].order for line in lines]
        self._texts_before = page.counts_before(self._texts)
        self._widget_orders = [widget.view.order for widget in widgets]
        self._obscured = [view.order for view in page.views if view.node.obscured]

    @cached_property
    def last_digit(self) -> int:
        """The order of the last text that has a digit, or -1."""
        later_first = reversed(self._texts)
        return next(
            (each.order for each in later_first if NUMBER.search(each.text or each.name)), -1
        )

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Where the lines that begin in these views start and end."""
        return _between(self._line_orders, first, end)

    def widgets_in(self, first: int, end: int) -> list[Widget]:
        orders = self._widget_orders
        return self.widgets[bisect_left(orders, first) : bisect_left(orders, end)]

    def count(self, first: int, end: int) -> int:
        """How many widgets lie in these views."""
        return len(range(*_between(self._widget_orders, first, end)))

    def texts(self, view: View) -> list[View]:
        """The views in it that show text."""
        return self._texts[self._texts_before[view.order] : self._texts_before[view.end]]

    def is_obscured(self, view: View) -> bool:
        return bool(self._obscured and range(*_between(self._obscured, view.order, view.end)))

    def text(self, view: View) -> str:
        return self.read(self.texts(view))

    def read(self, texts: Sequence[View]) -> str:
        if len(texts) == 1 and texts[0].text:
            return texts[0].text
        return " ".join(line.text for line in read_lines(texts, web=self.page.web))

    def shown(self, view: View) -> str:
        """Its text with what its fields hold, or else what its pictures are called."""
        if not view.children and view.role in _PLAIN:
            return self.text(view)
        widgets = self.widgets_in(view.order, view.end)
        pieces, texts = [], self.texts(view)
        if view.children:
            texts = [text for text in texts if not is_popup(text, view)]
        for field in (widget for widget in widgets if widget.role in HOLD_A_VALUE):
            before = [text for text in texts if text.order < field.view.order]
            texts = [text for text in texts if text.order >= field.view.end]
            pieces += [self.read(before), field.value]
        if text := " ".join(filter(None, [*pieces, self.read(texts)])):
            return text
        return " ".join(w.value or w.label for w in widgets if w.role in PICTURES).strip()


def is_popup(view: View, within: View) -> bool:
    """Whether it lies in a list of suggestions or a menu that hangs out of a row or a cell."""
    if view.box.top >= within.box.bottom - 2 and within.box.height > 2:
        return True
    while view is not within and view.parent:
        hangs = view.box.bottom - within.box.bottom > view.box.height / 2 > 8
        if view.node.landmark == "listbox" or (
            hangs and view.children and view.parent is not within
        ):
            return True
        view = view.parent
    return False


def _between(orders: list[int], first: int, end: int) -> tuple[int, int]:
    return bisect_left(orders, first), bisect_left(orders, end)
