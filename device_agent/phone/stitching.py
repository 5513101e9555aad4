"""Joins the views of a list that is scrolled into one tree, by how far its texts have moved."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from device_agent.phone.nodes import box_of, path_to_root, subtree
from trodden_core.screens.geometry import Box
from trodden_core.screens.state import without_clocks
from trodden_core.v1.tree_pb2 import ROLE_BAR, Node, Tree

_EDGE = 0.1
"""The share at each end of a view in which rows are cut, and headers stick."""
_ROUNDING = 2


class ListView:
    """What a node that scrolls shows at one moment."""

    def __init__(self, tree: Tree, index: int, window: Box) -> None:
        self.tree, self.index, self.window = tree, index, window
        edge = round(_EDGE * window.height)
        self.top, self.bottom = window.top + edge, window.bottom - edge
        self.marks: dict[tuple[object, ...], list[int]] = defaultdict(list)
        """For the upper and the lower side of each text, the heights at which it lies."""
        inside = subtree(tree, index)[1:]
        # A header that collapses moves at a pace of its own.
        bars = (subtree(tree, at) for at in inside if tree.nodes[at].role == ROLE_BAR)
        for node in (tree.nodes[at] for at in sorted(set(inside).difference(*bars))):
            if words := without_clocks(node.text + node.name):
                for side, y in enumerate((node.bounds.top, node.bounds.bottom)):
                    if window.top < y < window.bottom:
                        self.marks[side, node.class_name, node.key, words].append(y)

    def has(self, mark: tuple[object, ...], y: int) -> bool:
        return any(abs(y - own) <= _ROUNDING for own in self.marks.get(mark, ()))


def distance(old: ListView, new: ListView, most: int) -> int | None:
    """How far the content has moved up, or down if `most` is negative. None unless that is sure."""
    low, high = sorted((0, most))
    pairs = (
        (y, other)
        for mark, ys in old.marks.items()
        for y in ys
        for other in new.marks.get(mark, ())
    )
    tried = sorted({y - other for y, other in pairs if low <= y - other <= high})
    unmoved = _fit(old, new, 0) == 0
    fitting = [
        each
        for each in tried
        if abs(each) > _ROUNDING and (fixed := _fit(old, new, each)) is not None
        if fixed <= (0 if unmoved else 0.25)
    ]
    if unmoved:  # Rows that are all alike may as well have moved by a whole row.
        return None if fitting else 0
    alone = fitting and fitting[-1] - fitting[0] <= 2 * _ROUNDING
    return fitting[len(fitting) // 2] if alone else None


def _fit(old: ListView, new: ListView, moved: int) -> float | None:
    """The share of the texts that have kept their place instead. None if any has done neither."""
    followed = fixed = 0
    for one, other, by in ((old, new, -moved), (new, old, moved)):
        for mark, y in ((mark, y) for mark, ys in one.marks.items() for y in ys):
            if one.top <= y <= one.bottom and other.top <= y + by <= other.bottom:
                if other.has(mark, y + by):
                    followed += 1
                elif other.has(mark, y):
                    fixed += 1
                else:
                    return None
    return fixed / (fixed + followed) if followed else None


@dataclass
class _Piece:
    node: Node
    box: Box
    children: list["_Piece"] = field(default_factory=list)


class Stitching:
    def __init__(self, first: ListView) -> None:
        self._first, self._bottom, self._offset = first, first.bottom, 0
        self._whole = _piece(first.tree, first.index, 0)

    def add(self, view: ListView, moved: int) -> None:
        """Each node comes from one view only: the upper one if it starts above a line in both."""
        self._offset += moved
        lower = _piece(view.tree, view.index, self._offset)
        top = view.top + self._offset
        starts = {y for each in (self._whole, lower) for y in _tops(each) if top < y < self._bottom}
        gap = max(pairwise(sorted({top, *starts, self._bottom})), key=lambda ys: ys[1] - ys[0])
        self._whole = _joined(self._whole, lower, sum(gap) // 2)
        self._bottom = view.bottom + self._offset

    def tree(self, *, complete: bool) -> Tree:
        """The first view's screen. What lay below the list has moved down to its new end."""
        first, index = self._first.tree, self._first.index
        old, own = box_of(first.nodes[index]), subtree(first, index)
        more, holders = self._whole.box.bottom - old.bottom, set(path_to_root(first, index))
        tree, places = Tree(), {-1: -1}
        tree.CopyFrom(first)
        del tree.nodes[:]
        for at, node in enumerate(first.nodes):
            places[at] = len(tree.nodes)
            if at == index:
                _append(tree, self._whole, places[node.parent])
            elif at not in own:
                box = box_of(node)
                if 2 * box.top > old.top + old.bottom:
                    box = box.moved(0, more)
                elif box.bottom >= old.bottom or at in holders:
                    box = box._replace(bottom=box.bottom + more)
                _append(tree, _Piece(node, box), places[node.parent])
        if complete:
            tree.nodes[places[index]].scroll_height = self._whole.box.height
            tree.whole_page = sum(node.scrollable for node in tree.nodes) == 1
        return tree


def _piece(tree: Tree, index: int, down: int) -> _Piece:
    pieces: dict[int, _Piece] = {}
    for at in subtree(tree, index):
        node = tree.nodes[at]
        pieces[at] = _Piece(node, box_of(node).moved(0, down))
        if at != index:
            pieces[node.parent].children.append(pieces[at])
    return pieces[index]


def _tops(piece: _Piece) -> list[int]:
    return [piece.box.top, *(y for child in piece.children for y in _tops(child))]


def _joined(upper: _Piece, lower: _Piece, line: int) -> _Piece:
    crossing = [each for each in lower.children if each.box.top < line < each.box.bottom]
    children = []
    for piece in (each for each in upper.children if each.box.top < line):
        twins = (each for each in crossing if _kind(each) == _kind(piece))
        if piece.box.bottom <= line:
            children.append(piece)
        elif twin := next(twins, None):
            crossing.remove(twin)
            children.append(_joined(piece, twin, line))
        else:
            children.append(_joined(piece, _Piece(piece.node, piece.box), line))
    children += (_joined(_Piece(each.node, each.box), each, line) for each in crossing)
    children += (each for each in lower.children if each.box.top >= line)
    return _Piece(upper.node, upper.box.union(lower.box), children)


def _kind(piece: _Piece) -> tuple[object, ...]:
    return piece.node.class_name, piece.node.key, piece.box.left, piece.box.right


def _append(tree: Tree, piece: _Piece, parent: int) -> None:
    node = tree.nodes.add()
    node.CopyFrom(piece.node)
    node.parent, index = parent, len(tree.nodes) - 1
    node.bounds.CopyFrom(piece.box.rect())
    for child in piece.children:
        _append(tree, child, index)
