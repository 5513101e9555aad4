"""Matches a `node[…]` selector against the device's own tree, by the rules that Maestro has."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

import regex

from perception_svc.locating.attributes import STATES
from trodden_core.datamodel.selectors import SelectorError
from trodden_core.lexicon.ordinals import nth
from trodden_core.screens.geometry import Box
from trodden_core.text import contains, fold_glyphs, same, templates, tidy
from trodden_core.text.patterns import MATCH_SECONDS, compile_pattern
from trodden_core.v1.screen_pb2 import Element, Screen, Selector
from trodden_core.v1.tree_pb2 import PLATFORM_WEB, ROLE_FIELD, Node, Rect, Tree

_DIRECTIONS: dict[str, Callable[[Rect, Rect], bool]] = {
    "below": lambda own, other: own.top > other.top,
    "above": lambda own, other: own.top < other.top,
    "left_of": lambda own, other: own.left < other.left,
    "right_of": lambda own, other: own.left > other.left,
    "beside": lambda own, other: own != other and Box.of(own).level_with(Box.of(other)),
}


def find_node(tree: Tree, screen: Screen, selector: Selector) -> list[Element]:
    """The first that matches, or none. With only a point, that is the whole screen."""
    nodes = _Nodes(tree)
    if selector == Selector(region=selector.region, at=selector.at):
        whole = Rect(right=tree.width, bottom=tree.height)
        return [Element(id="screen", node=at, bounds=whole) for at in nodes.under(selector.at)]
    return [_element(tree.nodes[at], at, screen) for at in nodes.matching(selector)[:1]]


class _Nodes:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._nodes = tree, tree.nodes
        self._deadline = time.monotonic() + MATCH_SECONDS
        view = Box(0, 0, tree.width, tree.height)
        self._in_view = [
            at
            for at, node in enumerate(tree.nodes)
            if not node.offscreen and Box.of(node.bounds).clip(view).area
        ]

    def matching(self, selector: Selector) -> list[int]:
        """The innermost that fit, the best first."""
        nodes, found = self._nodes, self._in_view
        if selector.text or selector.key or selector.patterns or selector.states:
            found = [at for at in found if self._fits(nodes[at], selector)]
            outer = {above for at in found for above in self._above(at)}
            found = [at for at in found if at not in outer]
        elif not selector.relations and not selector.index:
            return found
        for relation in selector.relations:
            found = self._related(found, relation.kind, self.matching(relation.other))
        if selector.index:
            in_order = sorted(found, key=lambda at: (nodes[at].bounds.top, nodes[at].bounds.left))
            return nth(in_order, selector.index)
        return sorted(found, key=lambda at: (nodes[at].covered, not nodes[at].clickable))

    def under(self, point: Selector.Point) -> list[int]:
        """The node on top at a point of the screen, or the control that holds it."""
        width, height = self._tree.width, self._tree.height
        x = min(int(point.x * width / 100), width - 1) if point.x_percent else int(point.x)
        y = min(int(point.y * height / 100), height - 1) if point.y_percent else int(point.y)
        there = [
            at
            for at in self._in_view
            if Box.of(self._nodes[at].bounds).clip(Box(x, y, x + 1, y + 1)).area
            and not self._nodes[at].covered
        ]
        return ([at for at in there if self._nodes[at].clickable] or there)[-1:]

    def _related(self, found: list[int], kind: str, others: list[int]) -> list[int]:
        if kind == "inside":
            return [at for at in found if others and others[0] in (at, *self._above(at))]
        if kind == "has":
            holders = {above for at in others for above in self._above(at)}
            return [at for at in found if at in holders]
        lies, nodes = _DIRECTIONS[kind], self._nodes
        anchors = [nodes[at].bounds for at in others]
        away = {
            at: min(_distance(nodes[at].bounds, each) for each in passed)
            for at in found
            if (passed := [each for each in anchors if lies(nodes[at].bounds, each)])
        }
        return sorted(away, key=away.__getitem__)

    def _above(self, at: int) -> Iterable[int]:
        while 0 <= (parent := self._nodes[at].parent) < at:
            yield (at := parent)

    def _fits(self, node: Node, selector: Selector) -> bool:
        texts = [node.text or node.value, *filter(None, (node.value, node.hint, node.name))]
        keys = [node.key, node.key.rpartition("/")[2]] if node.key else []
        # A page's own body has the focus while no control has.
        may_focus = node.role == ROLE_FIELD or node.clickable or self._tree.platform != PLATFORM_WEB
        return (
            (not selector.text or any(same(each, selector.text) for each in texts))
            and (not selector.key or any(same(each, selector.key) for each in keys))
            and all(STATES[state](node.state) for state in selector.states)
            and (may_focus or "focused" not in selector.states)
            and all(self._has(p, keys if p.attribute == "id" else texts) for p in selector.patterns)
        )

    def _has(self, pattern: Selector.Pattern, texts: Sequence[str]) -> bool:
        """A regular expression must match all of a text, or be that text."""
        if not pattern.regex:
            return any(contains(each, pattern.value) for each in texts)
        compiled = _compile(pattern.value)
        with suppress(TimeoutError):
            return any(
                each == pattern.value or compiled.fullmatch(form, timeout=self._seconds_left())
                for each in texts
                for form in dict.fromkeys([fold_glyphs(each), tidy(fold_glyphs(each))])
            )
        limit = f"the limit of {MATCH_SECONDS:g} s"
        raise SelectorError(f"a selector's pattern takes longer than {limit}")

    def _seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.01)


@lru_cache(maxsize=64)
def _compile(source: str) -> regex.Pattern[str]:
    try:
        return compile_pattern(templates.escape(f"(?s){source}"), str)
    except ValueError as error:
        raise SelectorError(f"a selector's pattern cannot be used: {error}") from error


def _distance(one: Rect, other: Rect) -> float:
    across = one.left + one.right - other.left - other.right
    return math.hypot(across, one.top + one.bottom - other.top - other.bottom)


def _element(node: Node, at: int, screen: Screen) -> Element:
    """A control is the screen's own element, so that what is typed into it can be read back."""
    for own in (*screen.elements, *screen.covered_elements):
        if own.node == at and own.interactive and not own.pixels:
            return own
    return Element(
        id=f"node@{at}",
        node=at,
        role=node.role,
        label=node.text or node.name or node.hint,
        key=node.key,
        value=node.value,
        input_type=node.input_type,
        bounds=node.bounds,
        state=node.state,
    )
