"""Reads a table's columns from its rows of headers, and tells which column a cell is in."""

import re
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from perception_svc.building.contents import Contents
from perception_svc.building.view import CELLS, View
from perception_svc.texts import caption, distinct, has_word
from trodden_core.screens.geometry import Box

_SORT_SIGNS = re.compile(r"[\u2190-\u21ff\u25b2-\u25bf\u2b06\u2b07\u2303\u2304]\ufe0f?")
_ALIGNED = 12


@dataclass(slots=True, eq=False)
class Strip:
    """Cells side by side. In a flat grid they have no view of their own around them."""

    view: View | None
    cells: list[View]

    @classmethod
    def of(cls, row: View) -> "Strip":
        cells = [row]
        while len(cells) == 1 and cells[0].children and cells[0].node.landmark not in CELLS:
            cells = [child for child in cells[0].children if child.box.area]
        return cls(row, cells)

    @property
    def first(self) -> int:
        return (self.view or self.cells[0]).order

    @property
    def end(self) -> int:
        return (self.view or self.cells[-1]).end

    @property
    def box(self) -> Box:
        return self.view.box if self.view else reduce(Box.union, (each.box for each in self.cells))

    @property
    def is_stacked(self) -> bool:
        """Whether its cells say their own columns, as on a phone. One styled cell does not."""
        own = sum(bool(cell.node.column) for cell in self.cells)
        return own > 0 and (2 * own > len(self.cells) or not self.is_across)

    @property
    def is_across(self) -> bool:
        boxes = [cell.box for cell in self.cells if cell.content]
        return len(boxes) > 1 and all(beside(one, other) for one, other in pairwise(boxes))


def beside(one: Box, other: Box) -> bool:
    if one.bottom <= other.top or other.bottom <= one.top:
        return False
    shared = one.clip(other)
    return shared.bottom > shared.top and shared.right - shared.left <= 2


@dataclass(slots=True, eq=False)
class Column:
    box: Box
    titles: list[str]
    """Its name among the table's columns, then each header over it. Empty if it has none."""


class Columns:
    def __init__(self, head: list[Strip], contents: Contents) -> None:
        cells = [(cell, _header_text(cell, contents)) for strip in head for cell in strip.cells]
        self.all: list[Column] = []
        for cell, _ in cells:
            line = [(c.box, text) for c, text in cells if c is cell or _in_line(c.box, cell.box)]
            # A row of filters under the headers has no text, and adds no columns.
            lower = (box for box, text in line if box.top > cell.box.top and text)
            upper = [(box, text) for box, text in line if box.top <= cell.box.top]
            if not any(lower) and (upper[-1][1] or len(upper) == 1):
                titles = [text for box, text in upper if text and not _is_title(box, head)]
                self.all.append(Column(cell.box, titles or [upper[-1][1]]))
        self.all.sort(key=lambda column: column.box.left, reverse=contents.page.right_to_left)
        leaves = [column.titles[-1] for column in self.all]
        for column in self.all:
            whole, own = " ".join(column.titles), column.titles[-1]
            first = own if leaves.count(own) == 1 else whole
            column.titles = distinct([first, whole, own])
        self._by_edges = {(column.box.left, column.box.right): [column] for column in self.all}

    @property
    def names(self) -> list[str]:
        return [column.titles[0] for column in self.all if column.titles]

    def over(self, cell: View) -> list[Column]:
        edges = cell.box.left, cell.box.right
        if edges not in self._by_edges:
            self._by_edges[edges] = [each for each in self.all if _stacked(each.box, cell.box)]
        return self._by_edges[edges]

    def fit(self, strip: Strip) -> bool:
        """Whether its cells line up with the headers, one under each."""
        if not strip.is_across:
            return False
        found = [(cell.box, over) for cell in strip.cells if (over := self.over(cell))]
        columns = {over[0] for _, over in found}
        aligned = sum(len(over) == 1 and _aligned(box, over[0].box) for box, over in found)
        enough = aligned >= 2 and 3 * aligned >= 2 * len(found) and 2 * aligned > len(self.names)
        return enough and len(columns) == len(found)


def _stacked(one: Box, other: Box) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return 2 * shared > min(one.right - one.left, other.right - other.left)


def _in_line(one: Box, other: Box) -> bool:
    """Whether one header is over the other. A pinned one may lie upon its neighbour."""
    return _stacked(one, other) and one.clip(other).height <= 2


def _aligned(one: Box, other: Box) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) // 2) <= _ALIGNED


def _is_title(header: Box, head: list[Strip]) -> bool:
    """A header over all the columns names the table."""
    return header.width > 0.95 * head[-1].box.width


def _header_text(cell: View, contents: Contents) -> str:
    """Without the marks of sorting, and without the filter that it may hold."""
    texts = [text for text in contents.texts(cell) if not _is_mark(text, cell, contents)]
    text = caption(_SORT_SIGNS.sub("", contents.read(texts)).strip())
    if text or cell.node.landmark != "header cell":
        return text
    pictures = contents.widgets_in(cell.order, cell.end)
    return next((each.label for each in pictures if not each.editable), "")


def _is_mark(text: View, cell: View, contents: Contents) -> bool:
    if text is cell:
        return False
    widget, markup = contents.widget_of.get(text), text.markup
    if (widget and widget.editable) or text.box.top >= cell.box.bottom:
        return True
    ligature = "material" in markup or {"icon", "icons"}.intersection(markup)
    if ligature and re.fullmatch(r"[a-z_]+", text.text):
        return True
    return not has_word(text.text) and any(word.startswith("sort") for word in markup)
