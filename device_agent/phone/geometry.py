"""Works out where to tap or swipe so that the keyboard, bars and other controls are missed."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple, TypeAlias

from device_agent.driver import VECTORS
from device_agent.phone.nodes import box_of, path_to_root, subtree, windows, words_of
from trodden_core.datamodel.roles import DIALOGS, OVERLAYS, TOGGLES, WHEEL
from trodden_core.screens.geometry import Box
from trodden_core.text import contains
from trodden_core.v1 import action_pb2
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Tree

Direction: TypeAlias = action_pb2.Direction.ValueType
_BARS = (pb.ROLE_BAR, pb.ROLE_NAVIGATION)
_CONTROLS = (pb.ROLE_FIELD, pb.ROLE_CHECKBOX, pb.ROLE_SWITCH, pb.ROLE_SELECT, pb.ROLE_SLIDER)
_SIDEWAYS = re.compile("Pager|Horizontal|Spinner")
_TAKE_A_SWIPE = (pb.ROLE_BUTTON, pb.ROLE_FIELD, pb.ROLE_SWITCH, pb.ROLE_SLIDER)


class Point(NamedTuple):
    x: int
    y: int


def centre(box: Box) -> Point:
    return Point((box.left + box.right) // 2, (box.top + box.bottom) // 2)


def tap_point(tree: Tree, index: int, part: Box | None = None) -> Point | None:
    """A point of a node, or of a part of it, that reaches no other control. None if covered."""
    target, own = tree.nodes[index], subtree(tree, index)
    box = box_of(target).clip(_screen(tree))
    rivals = [
        other
        for at, node in enumerate(tree.nodes[index + 1 :], index + 1)
        if _takes_taps(node) and (other := box_of(node).clip(box)).area
        if other.area < 0.9 * box.area or (at not in own and _is_another_button(node, target))
    ]
    if target.may_hold_links and target.role in TOGGLES and not part:
        part = box._replace(right=box.left + min(box.height, tree.width // 12))
    covers, box = _covers(tree, index), box.clip(part or box)
    # A sliver is no target: a finger's touch is matched to whatever is nearest.
    thinnest = min(_thickness(box), min(tree.width, tree.height) // 50)
    pieces = [piece for piece in _without(box, covers + rivals) if _thickness(piece) >= thinnest]
    return centre(max(pieces, key=_thickness_then_area)) if pieces else None


def shows_enough(tree: Tree, index: int) -> bool:
    """Whether it can be tapped, and is no sliver at the end of a list."""
    thick = _thickness(box_of(tree.nodes[index])) >= min(tree.width, tree.height) // 50
    return thick and not tree.nodes[index].covered and tap_point(tree, index) is not None


def open_area(tree: Tree, index: int | None, direction: Direction) -> Box | None:
    """The uncovered part of a node, or of what scrolls this way, or of the screen."""
    if index is None:
        index = _main_scroller(tree, vertical=VECTORS[direction][1] != 0)
    whole = _screen(tree) if index is None else box_of(tree.nodes[index]).clip(_screen(tree))
    pieces = _without(whole, _covers(tree, index))
    return max(pieces, key=lambda piece: piece.area, default=None)


def scroller_of(tree: Tree, index: int) -> int | None:
    return next(
        (above for above in path_to_root(tree, index) if tree.nodes[above].scrollable), None
    )


def scrolls_down(node: Node) -> bool:
    return node.scrollable and not node.covered and not _SIDEWAYS.search(node.class_name)


def main_list(tree: Tree, allowed: Callable[[int], bool] = lambda _: True) -> int | None:
    """The last of the large nodes that scroll up and down, which is the innermost or on top."""
    areas = {
        index: box_of(tree.nodes[index]).area
        for index in _in_front(tree)
        if scrolls_down(tree.nodes[index]) and allowed(index)
    }
    return max((at for at, area in areas.items() if 2 * area > max(areas.values())), default=None)


def clear_path(
    tree: Tree, area: Box, direction: Direction, share: float = 0.7, *, beside: bool = False
) -> tuple[Point, Point]:
    """Along a side, if asked to, or if a wheel would take a swipe through the middle."""
    start, end = path(area, direction, share)
    wheels = [box_of(node) for node in tree.nodes if node.input_type == WHEEL]
    controls = [box_of(node) for node in tree.nodes if node.role in _TAKE_A_SWIPE]
    if start.x != end.x:
        return start, end
    margin = area.width // 40
    across = [start.x, area.left + margin, area.right - margin]

    def risk(x: int) -> tuple[bool, ...]:
        spot = Box(x, start.y, x + 1, start.y + 1)
        on_a_wheel, on_a_control = (
            any(b.clip(spot).area for b in own) for own in (wheels, controls)
        )
        return on_a_wheel, beside and x == start.x, on_a_control

    x = min(across, key=risk)
    if risk(x)[0] and len(free := _without(area, wheels)) > 0:
        return path(max(free, key=lambda piece: piece.area), direction, share)
    return start._replace(x=x), end._replace(x=x)


def path(area: Box, direction: Direction, share: float = 0.7) -> tuple[Point, Point]:
    """A swipe through the middle, clear of the edges where the system's own gestures start."""
    across, down = VECTORS[direction]
    x, y = centre(area)
    dx = int(across * area.width * share / 2)
    dy = int(down * area.height * share / 2)
    return Point(x - dx, y - dy), Point(x + dx, y + dy)


def keyboard_box(tree: Tree) -> Box | None:
    """From the keys down, since the keyboard's window may span the whole screen."""
    starts = windows(tree, pb.WINDOW_KEYBOARD)
    if not starts:
        return None
    whole = reduce(Box.union, (box_of(tree.nodes[index]) for index in starts))
    if 2 * whole.width < tree.width:
        return whole  # It floats.
    nodes = [tree.nodes[below] for index in starts for below in subtree(tree, index)]
    keys = [node for node in nodes if node.name or node.text] or nodes
    return Box(0, min(key.bounds.top for key in keys), tree.width, tree.height)


def _screen(tree: Tree) -> Box:
    return Box(0, 0, tree.width, tree.height)


def _covers(tree: Tree, target: int | None) -> list[Box]:
    """The keyboard, the bars and the overlays that lie over a node, or over the screen."""
    above = [] if target is None else list(path_to_root(tree, target))
    related = set() if target is None else {*above, *subtree(tree, target)}
    related_windows = {tree.nodes[index].window for index in related}
    floating = not related_windows.isdisjoint(DIALOGS | OVERLAYS)
    on_top = floating or any(tree.nodes[index].role in _BARS for index in above)
    slim = _screen(tree).area // 4
    last = max(related, default=-1)
    scrollers = [index for index in related if tree.nodes[index].scrollable]
    found = [
        box
        for index, node in enumerate(tree.nodes)
        if node.window == pb.WINDOW_SYSTEM_BAR or (node.role in _BARS and not on_top)
        if index not in related and (box := box_of(node)).area < slim
        if node.window or index > last or not _lies_under(tree, index, scrollers)
    ]
    found += (box_of(tree.nodes[index]) for index in windows(tree, *OVERLAYS) if index > last)
    keyboard = keyboard_box(tree)
    return [*found, keyboard] if keyboard and pb.WINDOW_KEYBOARD not in related_windows else found


def _lies_under(tree: Tree, bar: int, scrollers: list[int]) -> bool:
    """A bar lies over scrolling content, but under a drawer or a button drawn after it."""
    span = box_of(tree.nodes[bar])
    later = (box_of(tree.nodes[index]) for index in scrollers if index > bar)
    return not any(box.left <= span.left and box.right >= span.right for box in later)


def _in_front(tree: Tree) -> range:
    dialogs = windows(tree, *DIALOGS)
    return subtree(tree, dialogs[-1]) if dialogs else range(len(tree.nodes))


def _main_scroller(tree: Tree, *, vertical: bool) -> int | None:
    dialogs = windows(tree, *DIALOGS)

    def size(index: int) -> tuple[int, int]:
        box = box_of(tree.nodes[index])
        return box.height if vertical else box.width, box.area

    scrollers = (index for index in _in_front(tree) if tree.nodes[index].scrollable)
    return max(scrollers, key=size, default=dialogs[-1] if dialogs else None)


def _takes_taps(node: Node) -> bool:
    return node.clickable or node.role in _CONTROLS


def _is_another_button(over: Node, target: Node) -> bool:
    """Any other control that fills the target is its own, or a mask that perception saw through."""
    if over.role != pb.ROLE_BUTTON or over.covered or not _takes_taps(target):
        return False
    theirs, ours = words_of(over), words_of(target)
    return bool(theirs) and not (ours and (contains(theirs, ours) or contains(ours, theirs)))


def _without(box: Box, covers: Iterable[Box]) -> list[Box]:
    """The largest boxes within this one that touch none of the covers. They may overlap."""
    pieces = [box] if box.area else []
    for cover in covers:
        if cover.clip(box).area:
            cut = {part for piece in pieces for part in _around(piece, cover) if part.area}
            pieces = sorted(cut, key=_thickness_then_area, reverse=True)[:16]
    return pieces


def _around(box: Box, cover: Box) -> list[Box]:
    if not cover.clip(box).area:
        return [box]
    return [
        box._replace(bottom=cover.top),
        box._replace(top=cover.bottom),
        box._replace(right=cover.left),
        box._replace(left=cover.right),
    ]


def _thickness(box: Box) -> int:
    return min(box.width, box.height)


def _thickness_then_area(box: Box) -> tuple[int, int, Box]:
    return _thickness(box), box.area, box
