"""Finds what a tap has opened, looks through its list, and closes it."""

import re
from collections import Counter
from collections.abc import Callable

from device_agent.phone import geometry
from device_agent.phone.controller import Swipe
from device_agent.phone.geometry import Direction
from device_agent.phone.nodes import (
    box_of,
    has_dialog,
    in_the_same_place,
    subtree,
    words_of,
)
from device_agent.phone.phone_input import PhoneInput
from trodden_core.text import normalize
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_UP
from trodden_core.v1.tree_pb2 import Node, Tree

_CONFIRMS = re.compile(r"ok|done|set|confirm|确定|确认|完成|好")
_CONFIRMING_KEYS = ("confirm_button", "material_timepicker_ok_button")
_AROUND_A_POPOVER = "PopoverDismissRegion"


def new_nodes(before: Tree, now: Tree) -> list[int]:
    """Not those that a keyboard or an inline picker has only pushed up or down."""
    places = {(_look(node), box_of(node)) for node in before.nodes}
    more = Counter(map(_look, now.nodes)) - Counter(map(_look, before.nodes))
    replaced = has_dialog(now)
    return [
        index
        for index, node in enumerate(now.nodes)
        if (_look(node), box_of(node)) not in places
        if replaced or not words_of(node) or _look(node) in more
    ]


def _look(node: Node) -> tuple[object, ...]:
    return node.class_name, words_of(node), node.bounds.left, node.bounds.right


def new_list(before: Tree, now: Tree) -> int | None:
    """What scrolls and has mostly new words. The page behind must not be taken for it."""
    old = set(map(words_of, before.nodes))

    def is_new(index: int) -> bool:
        words = [text for at in subtree(now, index) if (text := words_of(now.nodes[at]))]
        return 2 * sum(text not in old for text in words) > len(words)

    return geometry.main_list(now, is_new)


def scroll_for(
    phone: PhoneInput,
    scroller: int,
    find: Callable[[Tree, int], int | None],
    first: Direction = DIRECTION_UP,
) -> int | None:
    """Goes to one end and then the other. `first` is where the finger moves."""
    node = phone.tree.nodes[scroller]
    for finger in (first, DIRECTION_DOWN if first == DIRECTION_UP else DIRECTION_UP):
        before = None
        while (index := in_the_same_place(node, phone.tree)) is not None:
            tree, node = phone.tree, phone.tree.nodes[index]
            if (found := find(tree, index)) is not None:
                return found
            shown = [(words_of(tree.nodes[i]), box_of(tree.nodes[i])) for i in subtree(tree, index)]
            if shown == before:
                break
            before = shown
            phone.swipe_over(tree, index, finger, Swipe.SCROLL)
            phone.settled(tree)
    return None


def confirm_button(before: Tree, now: Tree, words: re.Pattern[str] = _CONFIRMS) -> int | None:
    """The one that came with the pop-up. The page's own Done may save the whole form."""
    found = {
        geometry.tap_point(now, index): index
        for index in new_nodes(before, now)
        if (node := now.nodes[index]).clickable and not node.state.disabled
        if node.key in _CONFIRMING_KEYS or words.fullmatch(normalize(words_of(node)))
    }
    found.pop(None, None)
    return next(iter(found.values())) if len(found) == 1 else None


def close(phone: PhoneInput, before: Tree, picker: int) -> None:
    """Keeps the choice. A picker that has opened within the page is left open."""
    tree = phone.tree
    button = confirm_button(before, tree)
    around = [at for at, node in enumerate(tree.nodes) if node.key == _AROUND_A_POPOVER]
    if around and sum(node.key == _AROUND_A_POPOVER for node in before.nodes) < len(around):
        whole, box = box_of(tree.nodes[around[-1]]), box_of(tree.nodes[picker])
        strips = whole._replace(bottom=box.top), whole._replace(top=box.bottom)
        if button is None:
            phone.tap_at(geometry.centre(max(strips, key=lambda strip: strip.height)))
            phone.settled(tree, phone.timeout)
    if button is not None:
        phone.press(tree, button)
