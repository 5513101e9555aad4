"""What the stand-in app draws, in points, before a platform renders it as its own dump."""

from collections.abc import Callable
from dataclasses import dataclass, field

from trodden_core.screens.geometry import Box


@dataclass
class Widget:
    kind: str
    """page, bar, back, text, button, field, password, checkbox, picker, slider, image, spinner,
    list, row, scroll, tabs, tab, dialog, keyboard, key, or surface, whose children no dump has."""
    box: Box
    text: str = ""
    """A label, or a field's hint."""
    key: str = ""
    children: list["Widget"] = field(default_factory=list)
    on_tap: Callable[[], None] | None = None
    on_hold: Callable[[], None] | None = None
    on_enter: Callable[[], None] | None = None
    value: str = ""
    checked: bool = False
    focused: bool = False
    raw: dict[str, object] = field(default_factory=dict)
    """Attributes that its node has in the dump, in place of those that its kind would give."""

    @property
    def editable(self):
        return self.kind in ("field", "password")

    @property
    def scrolls(self):
        return self.kind in ("list", "scroll")

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def shift(self, dx=0, dy=0):
        for widget in self.walk():
            left, top, right, bottom = widget.box
            widget.box = Box(left + dx, top + dy, right + dx, bottom + dy)
        return self

    def under(self, x, y):
        """This widget and those within it that hold the point, outermost first."""
        left, top, right, bottom = self.box
        if not (left <= x < right and top <= y < bottom):
            return []
        inner = (child.under(x, y) for child in reversed(self.children))
        return [self, *next(filter(None, inner), [])]


class Column:
    """Hands out boxes from the top down."""

    def __init__(self, top, width):
        self.top, self.width = top, width

    def next(self, height, *, left=16, right=None, gap=12):
        box = Box(left, self.top, right or self.width - 16, self.top + height)
        self.top += height + gap
        return box


def dialog(size, message, buttons, key=""):
    """`buttons` holds (label, key, on_tap)."""
    width, height = size
    column = Column(height // 2 - 110, width - 30)
    children = [Widget("text", column.next(50, left=46), message, key)]
    for label, name, on_tap in buttons:
        children.append(Widget("button", column.next(44, left=46), label, name, on_tap=on_tap))
    return Widget("dialog", Box(30, height // 2 - 126, width - 30, column.top), children=children)
