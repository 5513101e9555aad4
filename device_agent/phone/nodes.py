"""Walks a phone's UI tree and finds a node again in a newer one. Nodes are named by index."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from trodden_core.datamodel.roles import BESIDE_THE_APP, DIALOGS
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Tree


def box_of(node: Node) -> Box:
    return Box.of(node.bounds)


def index_of(tree: Tree, node: Node) -> int | None:
    whole = Node()
    whole.CopyFrom(node)
    whole.ClearField("part")
    return next((index for index, other in enumerate(tree.nodes) if other == whole), None)


def path_to_root(tree: Tree, index: int) -> Iterator[int]:
    """The node and its ancestors, innermost first."""
    while index >= 0:
        yield index
        index = tree.nodes[index].parent


def subtree(tree: Tree, index: int) -> range:
    """The node and its descendants."""
    end = index + 1
    while end < len(tree.nodes) and tree.nodes[end].parent >= index:
        end += 1
    return range(index, end)


def windows(tree: Tree, *kinds: pb.Window.ValueType) -> list[int]:
    """The nodes that start a window of one of these kinds."""
    return [index for index, node in enumerate(tree.nodes) if node.window in kinds]


def words_of(node: Node) -> str:
    return node.text or node.name


def find_unmoved(old: Tree, index: int, new: Tree) -> int | None:
    """The same node in a newer tree, if its place, state and text are the same."""
    if new is old:
        return index
    node = old.nodes[index]
    before, after = lookalikes(old, node), lookalikes(new, node)
    duplicated = len(before) > 1 or len(after) > 1
    context, over = _words_in(old, _row(old, index, duplicated)), _above(old, index)
    same_context = cache(lambda row: _words_in(new, row) == context)
    for candidate in after if _dialogs(new) == _dialogs(old) else ():
        other = new.nodes[candidate]
        if (
            other.bounds == node.bounds
            and (other.state.disabled, other.state.checked)
            == (node.state.disabled, node.state.checked)
            and same_context(_row(new, candidate, duplicated))
        ):
            return candidate if _above(new, candidate) <= over else None
    return None


def find_again(old: Tree, index: int, new: Tree) -> int | None:
    """The same node in a newer tree, wherever it has gone. None where that is in doubt."""
    if new is old:
        return index
    node = old.nodes[index]
    after = lookalikes(new, node)
    if len(lookalikes(old, node)) == len(after) == 1:
        return after[0]
    context, caption = _words_in(old, _row(old, index)), _captions(old)[index]
    same_context, captions = cache(lambda row: _words_in(new, row) == context), _captions(new)
    likenesses = (
        lambda i: new.nodes[i].hint == node.hint and same_context(_row(new, i)),
        lambda i: captions[i] == caption,
        lambda i: new.nodes[i].bounds == node.bounds,
    )
    for alike in likenesses:
        if len(found := list(filter(alike, after))) == 1:
            return found[0]
    return None


def in_the_same_place(node: Node, tree: Tree) -> int | None:
    """The node of its kind that lies most nearly where it did, whatever it says now."""
    box, kind = box_of(node), (node.class_name, node.key, node.role)
    shares = {
        index: box_of(other).clip(box).area / (box_of(other).union(box).area or 1)
        for index, other in enumerate(tree.nodes)
        if (other.class_name, other.key, other.role) == kind and not other.covered
    }
    # Of two in one place, the later lies on top.
    best = max(reversed(shares), key=shares.__getitem__, default=None)
    return best if best is not None and shares[best] > 0.3 else None


def has_dialog(tree: Tree) -> bool:
    return bool(windows(tree, *DIALOGS))


def app_nodes(tree: Tree) -> list[int]:
    """All but what is in the system's windows, which change by themselves."""
    apart = windows(tree, *BESIDE_THE_APP)
    skipped = {below for index in apart for below in subtree(tree, index)[1:]}
    return [index for index in range(len(tree.nodes)) if index not in skipped]


def lookalikes(tree: Tree, node: Node) -> list[int]:
    text, identity = node.text, _identity(node)
    others = enumerate(tree.nodes)
    return [at for at, other in others if other.text == text and _identity(other) == identity]


def _identity(node: Node) -> tuple[object, ...]:
    # A field's description often follows its content.
    name = "" if node.role == pb.ROLE_FIELD else node.name
    return node.role, node.class_name, node.key, name, node.input_type


def _row(tree: Tree, index: int, duplicated: bool = False) -> int:
    """The node's list row, since a recycled row keeps its place and its buttons.

    Many toolkits declare no list. A duplicate is then known by the nearest words around it.
    """
    for above in path_to_root(tree, index):
        parent = tree.nodes[above].parent
        if parent >= 0 and tree.nodes[parent].role == pb.ROLE_LIST:
            return above
    if not duplicated:
        return index
    own = len(_words_in(tree, index))
    return next((up for up in path_to_root(tree, index) if len(_words_in(tree, up)) > own), index)


def _words_in(tree: Tree, index: int) -> list[str]:
    nodes = (tree.nodes[below] for below in subtree(tree, index))
    return [text for node in nodes if node.role != pb.ROLE_FIELD and (text := words_of(node))]


def _captions(tree: Tree) -> list[str]:
    """For each node, the last text before it."""
    texts = (node.text for node in tree.nodes)
    return list(accumulate(texts, lambda last, text: text or last, initial=""))


def _dialogs(tree: Tree) -> list[list[str]]:
    return [_words_in(tree, index) for index in windows(tree, *DIALOGS)]


def _above(tree: Tree, index: int) -> Counter[tuple[str, str]]:
    """What is drawn over the node. Many pop-ups are no window of their own."""
    box, later = box_of(tree.nodes[index]), tree.nodes[subtree(tree, index).stop :]
    return Counter((node.class_name, node.key) for node in later if box_of(node).clip(box).area)
