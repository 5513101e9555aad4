"""Scrolls a list from its start to its end for a check, and then back to where it was."""

import re
from time import monotonic, sleep

from device_agent.driver import Refused
from device_agent.phone import geometry
from device_agent.phone.nodes import (
    app_nodes,
    box_of,
    find_again,
    has_dialog,
    in_the_same_place,
    path_to_root,
    subtree,
)
from device_agent.phone.phone_input import PhoneInput
from device_agent.phone.stitching import ListView, Stitching, distance
from trodden_core.datamodel.actions import LONGEST_SECONDS
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_UP
from trodden_core.v1.device_pb2 import WholeList
from trodden_core.v1.tree_pb2 import Tree

_STRIDE = 0.45
"""Of the list's height, so that two views share enough to be joined."""
_LONGEST_PULL, _SHORTEST = 0.11, 0.05
"""Of the screen's height. A longer pull refreshes a list or closes its sheet; a shorter taps."""
_MOST_SWIPES = 100
_LOADING = re.compile(
    r"(?:loading(?: more)?|(?:正在)?加载中?|(?:正在|上拉)加载更多"
    r"|(?:pull|swipe) up to load more)[.…]*",
    re.IGNORECASE,
)


def read_whole(phone: PhoneInput, target: int | None, patience: float) -> WholeList | None:
    """The list that holds the target, or else the main one. None if there is none."""
    tree = phone.tree
    if target is None:
        scroller = geometry.main_list(tree)
    else:
        around = path_to_root(tree, target)
        scroller = next((at for at in around if geometry.scrolls_down(tree.nodes[at])), None)
    if scroller is None:
        return None
    if geometry.keyboard_box(tree):
        return WholeList(problem="the keyboard lies over it")
    try:
        return _Walk(phone, scroller, patience).read()
    except Refused as refusal:
        return WholeList(problem=str(refusal))


class _Walk:
    def __init__(self, phone: PhoneInput, scroller: int, patience: float) -> None:
        self._phone, self._patience = phone, patience
        self._view = _view(phone.tree, scroller)
        self._place = self._swipes = 0
        """How far down it is from where it was, and after how many swipes."""
        self._moved = False
        self._grace = phone.timeout
        """How long more rows may take to come, where nothing says that they will."""
        self._deadline = monotonic() + LONGEST_SECONDS / 2
        self._passed: set[str] = set()

    def read(self) -> WholeList:
        stitching, problem, start = None, "", None
        try:
            self._look(self._phone.tree)
            while self._advance(down=False):
                continue
            stitching, start = Stitching(self._view), self._place
            while moved := self._advance(down=True) or self._advance_later():
                stitching.add(self._view, moved)
            if not self._moved and self._may_scroll_sideways():
                raise Refused("it does not scroll up and down")
        except Refused as refusal:
            problem = str(refusal)
        try:
            self._go_back(to_the_top=start == 0)
        finally:
            self._phone.watcher.forget(self._passed)
        tree = stitching.tree(complete=not problem) if stitching else None
        return WholeList(tree=tree, problem=problem)

    def _advance(self, *, down: bool, tries: int = 2) -> int:
        """0 at the end. That takes two tries, as the app may miss a swipe or be adding rows."""
        pull = round(_LONGEST_PULL * self._view.tree.height)
        for beside in (False, True)[:tries]:
            self._swipes += 1
            if self._swipes > _MOST_SWIPES or monotonic() > self._deadline:
                raise Refused(f"it had not ended after {self._swipes - 1} swipes")
            stride = round(_STRIDE * self._view.window.height)
            moved = self._swipe(stride if down else -min(stride, pull), beside=beside)
            if moved is None:
                raise Refused("its rows look alike, or changed while it was scrolled")
            if moved:
                return moved
        return 0

    def _advance_later(self) -> int:
        """A list that has once grown late is given all the time that a step has."""
        if not self._moved:
            return 0
        sleep(self._grace)
        if moved := self._advance(down=True, tries=1):
            self._grace = max(self._grace, self._patience)
        return moved

    def _go_back(self, *, to_the_top: bool) -> None:
        shortest = round(_SHORTEST * self._view.tree.height)
        for _ in range(_MOST_SWIPES):
            stride = round(_STRIDE * self._view.window.height)
            if abs(self._place) <= (2 if to_the_top else shortest // 2):
                return
            length = min(max(abs(self._place), shortest), stride)
            if self._swipe(-length if self._place > 0 else length) == 0:
                return

    def _swipe(self, length: int, *, beside: bool = False) -> int | None:
        """Moves the content up by about so much, and gives how far it went."""
        old, finger = self._view, DIRECTION_UP if length > 0 else DIRECTION_DOWN
        share = abs(length) / old.window.height
        path = geometry.clear_path(old.tree, old.window, finger, share, beside=beside)
        self._phone.swipe(*path)
        self._look(self._phone.settled(old.tree))
        moved = distance(old, self._view, round(1.3 * length))
        self._place += length if moved is None else moved
        self._moved |= bool(moved)
        return moved

    def _look(self, tree: Tree) -> None:
        """Waits while the list says that more is coming."""
        old, deadline = self._view, monotonic() + self._patience
        while True:
            index = find_again(old.tree, old.index, tree)
            if index is None:
                index = in_the_same_place(old.tree.nodes[old.index], tree)
            if index is None or has_dialog(tree) != has_dialog(old.tree):
                raise Refused("it left the screen while it was scrolled")
            nodes = [tree.nodes[at] for at in subtree(tree, index)]
            self._passed.update(text for node in nodes for text in (node.text, node.name))
            self._view = _view(tree, index)
            # A spinner may lie over the list or under its end, and be no part of it.
            reach = self._view.window.grown(0, round(_SHORTEST * tree.height))
            near = (tree.nodes[at] for at in app_nodes(tree))
            nodes += [node for node in near if box_of(node).clip(reach).area]
            if not any(map(_is_loading, nodes)):
                return
            if monotonic() > deadline:
                raise Refused("it is still loading")
            tree = self._phone.settled(tree)

    def _may_scroll_sideways(self) -> bool:
        """Android calls a list scrollable only if it has more to show. iOS calls them all so."""
        tree, index = self._view.tree, self._view.index
        if tree.platform == pb.PLATFORM_ANDROID:
            return True
        boxes = [box_of(node) for node in tree.nodes if node.parent == index]
        return len(boxes) > 1 and all(boxes[0].level_with(box) for box in boxes)


def _view(tree: Tree, index: int) -> ListView:
    window = geometry.open_area(tree, index, DIRECTION_UP)
    if window is None or _STRIDE * window.height < _SHORTEST * tree.height:
        raise Refused("too little of it shows to scroll it")
    return ListView(tree, index, window)


def _is_loading(node: pb.Node) -> bool:
    spins = node.role == pb.ROLE_PROGRESS and not node.value.rstrip("%").replace(".", "").isdigit()
    spins |= node.class_name == "ActivityIndicator"
    return spins or bool(_LOADING.fullmatch(node.text))
