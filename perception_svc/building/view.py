"""A tree's node, linked to its parent and its children."""

from collections.abc import Iterator
from typing import NamedTuple

from perception_svc.texts import readable, tokens
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb

CELLS = ("cell", "header cell")


class Font(NamedTuple):
    size: int
    """0 where the tree does not say."""
    bold: bool
    faintness: int


class View:
    """A node. Its descendants are the views after it whose `order` is below its `end`."""

    __slots__ = (
        "box", "children", "clickable", "content", "covered", "end", "index", "layer",
        "name", "node", "order", "parent", "role", "text", "text_role", "window",
    )  # fmt: skip

    def __init__(self, index: int, node: pb.Node, parent: "View | None") -> None:
        bounds, text, name = node.bounds, node.text, node.name
        self.index, self.node, self.parent = index, node, parent
        self.role = node.role
        self.box = Box(bounds.left, bounds.top, bounds.right, bounds.bottom)
        self.text = text and readable(text)
        self.name = name and readable(name)
        self.text_role: pb.Role.ValueType = parent.text_role if parent else pb.ROLE_TEXT
        """What its text is: plain, or part of a heading or a label."""
        if self.role in (pb.ROLE_HEADING, pb.ROLE_LABEL):
            self.text_role = self.role
        self.clickable = node.clickable
        self.covered = node.covered
        self.children: list[View] = []
        self.order = self.end = 0
        self.content: Box | None = None
        """The box around what it and its descendants show."""
        self.layer: View = self
        """The view that starts its window."""
        self.window: pb.Window.ValueType = node.window
        if not self.window:
            self.window = parent.window if parent else pb.WINDOW_APP
            self.layer = parent.layer if parent else self

    def hide(self) -> None:
        """Make it a bare container."""
        self.text = self.name = ""
        self.clickable = False
        self.role = pb.ROLE_UNSPECIFIED
        self.node = pb.Node()

    def holds(self, other: "View") -> bool:
        return self.order <= other.order < self.end

    def ancestors(self, limit: int) -> Iterator["View"]:
        view = self.parent
        while view and limit:
            yield view
            view, limit = view.parent, limit - 1

    @property
    def font(self) -> Font:
        return Font(self.node.font_size, self.node.bold, self.node.faintness)

    @property
    def kind(self) -> tuple[str, ...]:
        """The words of its first class."""
        return tokens(self.node.class_name.partition(" ")[0])

    @property
    def markup(self) -> tuple[str, ...]:
        """The words of its id and its classes."""
        return tokens(f"{self.node.key} {self.node.class_name}")
