"""Builds node trees from nested calls, laid out as blocks so that tests need no coordinates."""

from dataclasses import dataclass

from trodden_core.datamodel.enums import PLATFORMS, ROLES, WINDOWS
from trodden_core.v1.tree_pb2 import Rect, Tree

WIDTH, HEIGHT, LINE = 400, 800, 30


@dataclass
class Sketch:
    role: str
    children: tuple["Sketch", ...]
    fields: dict


def node(role, *content, **fields):
    """`across=True` sets the children side by side, and `at` gives bounds outright."""
    if texts := [part for part in content if isinstance(part, str)]:
        fields["text"] = texts[0]
    if role in ("button", "link", "tab", "checkbox", "radio", "switch"):
        fields.setdefault("clickable", True)
    return Sketch(role, tuple(part for part in content if isinstance(part, Sketch)), fields)


def _maker(role):
    return lambda *content, **fields: node(role, *content, **fields)


box, text, heading, image, button, link, field, checkbox, switch = map(
    _maker,
    ("element", "text", "heading", "image", "button", "link", "field", "checkbox", "switch"),
)


def line(*content, **fields):
    return box(*content, across=True, **fields)


def table(*rows):
    return node("list", *(node("row", *cells, across=True) for cells in rows))


def tree(*roots, platform="web", **fields):
    built = Tree(platform=PLATFORMS.values[platform], width=WIDTH, height=HEIGHT, **fields)
    top = 120
    for root in roots:
        top = _add(built, root, -1, 0, top, WIDTH)
    return built


def _add(built, sketch, parent, left, top, right):
    fields = dict(sketch.fields)
    across, at = fields.pop("across", False), fields.pop("at", None)
    if "window" in fields:
        fields["window"] = WINDOWS.values[fields["window"]]
    if at:
        left, top, right, _ = at
    added = built.nodes.add(parent=parent, role=ROLES.values[sketch.role], **fields)
    index, bottom = len(built.nodes) - 1, top
    step = (right - left) // max(1, len(sketch.children))
    for n, child in enumerate(sketch.children):
        if across:
            start = left + n * step
            bottom = max(bottom, _add(built, child, index, start, top, start + step))
        else:
            bottom = _add(built, child, index, left, bottom, right)
    bottom = at[3] if at else max(bottom, top + LINE)
    added.bounds.CopyFrom(Rect(left=left, top=top, right=right, bottom=bottom))
    return bottom
