"""Questions about the nodes of a phone's tree. Nodes are named by their index."""

from collections import Counter
from collections.abc import Iterator

from trodden_core.geometry import Box
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.tree_pb2 import Node, Tree


def box_of(node: Node) -> Box:
    return Box.of(node.bounds)


def index_of(tree: Tree, node: Node) -> int | None:
    whole = Node()
    whole.CopyFrom(node)
    whole.ClearField("part")
    return next((index for index, other in enumerate(tree.nodes) if other == whole), None)


def lineage(tree: Tree, index: int) -> Iterator[int]:
    """The node and its ancestors, innermost first."""
    while index >= 0:
        yield index
        index = tree.nodes[index].parent


def family(tree: Tree, index: int) -> range:
    """The node and its descendants."""
    end = index + 1
    while end < len(tree.nodes) and tree.nodes[end].parent >= index:
        end += 1
    return range(index, end)


def windows(tree: Tree, *kinds: pb.Window.ValueType) -> list[int]:
    """The nodes that start a window of one of these kinds."""
    return [index for index, node in enumerate(tree.nodes) if node.window in kinds]


def unmoved(old: Tree, index: int, new: Tree) -> int | None:
    """The same node in a newer tree, if it is in the same place, as free and says the same."""
    if new is old:
        return index
    node = old.nodes[index]
    for candidate, other in enumerate(new.nodes):
        if (
            other.bounds == node.bounds
            and _identity(other) == _identity(node)
            and (other.state.disabled, other.state.checked)
            == (node.state.disabled, node.state.checked)
            and _context(new, candidate) == _context(old, index)
            and _dialogs(new) == _dialogs(old)
            and _above(new, candidate) <= _above(old, index)
        ):
            return candidate
    return None


def twin(old: Tree, index: int, new: Tree) -> int | None:
    """The same node in a newer tree, wherever it has gone. None where that is in doubt."""
    if new is old:
        return index
    node = old.nodes[index]
    before = [i for i, other in enumerate(old.nodes) if _identity(other) == _identity(node)]
    after = [i for i, other in enumerate(new.nodes) if _identity(other) == _identity(node)]
    if len(before) == len(after) == 1:
        return after[0]
    likenesses = (
        lambda i: new.nodes[i].hint == node.hint and _context(new, i) == _context(old, index),
        lambda i: _caption(new, i) == _caption(old, index),
        lambda i: new.nodes[i].bounds == node.bounds,
    )
    for alike in likenesses:
        if len(found := list(filter(alike, after))) == 1:
            return found[0]
    return None


def _identity(node: Node) -> tuple[object, ...]:
    # A field's description often follows its content.
    name = "" if node.role == pb.ROLE_FIELD else node.name
    return node.role, node.class_name, node.key, node.text, name, node.input_type


def _context(tree: Tree, index: int) -> list[str]:
    """The words of the node's list row, since a recycled row keeps its place and its buttons."""
    row = index
    for above in lineage(tree, index):
        node = tree.nodes[above]
        if node.parent >= 0 and tree.nodes[node.parent].role == pb.ROLE_LIST:
            row = above
            break
    nodes = (tree.nodes[below] for below in family(tree, row))
    return [text for node in nodes if node.role != pb.ROLE_FIELD and (text := _words(node))]


def _caption(tree: Tree, index: int) -> str:
    before = (tree.nodes[earlier] for earlier in range(index - 1, -1, -1))
    return next((node.text for node in before if node.text), "")


def _dialogs(tree: Tree) -> list[list[str]]:
    found = windows(tree, pb.WINDOW_APP_DIALOG, pb.WINDOW_SYSTEM_DIALOG)
    return [_context(tree, index) for index in found]


def _above(tree: Tree, index: int) -> Counter[tuple[str, str]]:
    """What is drawn over the node. Many pop-ups are no window of their own."""
    box, later = box_of(tree.nodes[index]), tree.nodes[family(tree, index).stop :]
    return Counter((node.class_name, node.key) for node in later if box_of(node).clip(box).area)


def _words(node: Node) -> str:
    return node.text or node.name
