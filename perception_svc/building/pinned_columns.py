"""Joins the parts of a table's row that a kit draws apart, to keep some columns in view."""

from collections import defaultdict

from perception_svc.building.view import CELLS, View
from trodden_core.v1 import tree_pb2 as pb

_REACH = 7


def join_pinned_columns(views: list[View]) -> None:
    """The pinned cells take the place of those that they repeat, since a tap reaches them."""
    levels: dict[tuple[int, bool], list[View]] = defaultdict(list)
    for view in views:
        if view.role == pb.ROLE_ROW and view.children and view.children[0].node.landmark in CELLS:
            level = levels[view.box.top, view.covered]
            if row := next((each for each in level[:8] if _is_part_of(view, each)), None):
                _join(view, row)
            else:
                level.append(view)


def _table_of(row: View) -> View | None:
    return next((view for view in row.ancestors(_REACH) if view.role == pb.ROLE_LIST), None)


def _is_part_of(part: View, row: View) -> bool:
    if abs(part.box.bottom - row.box.bottom) > 2 or row in part.ancestors(30):
        return False
    if _table_of(part) is _table_of(row):
        return part.parent is not row.parent and not part.box.clip(row.box).area
    near = not set(part.ancestors(_REACH)).isdisjoint(row.ancestors(_REACH))
    return near and part.layer is row.layer and part.box.clip(row.box).width > 4


def _join(part: View, row: View) -> None:
    at_start = part.children[0].box.left <= row.children[0].box.left + 2
    copies = bool(part.box.clip(row.box).area)
    originals = row.children[:: 1 if at_start else -1] if copies else []
    added = []
    for cell in part.children[:: 1 if at_start else -1]:
        cell.parent = row
        if original := next((each for each in originals if _repeats(cell, each)), None):
            originals.remove(original)
            row.children[row.children.index(original)] = cell
        else:
            added.append(cell)
    row.children = [*added, *row.children] if at_start else [*row.children, *added[::-1]]
    row.box, part.children = row.box.union(part.box), []
    if copies and (table := _table_of(part)):
        table.hide()
    part.hide()


def _repeats(cell: View, original: View) -> bool:
    return abs(cell.box.width - original.box.width) <= 2 and _text(original) in ("", _text(cell))


def _text(view: View) -> str:
    text, pending = "", [view]
    while pending:
        text += (each := pending.pop()).text
        pending += each.children
    return text
