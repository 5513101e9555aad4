"""Invented screens of any size, as an Android dump, a WebDriverAgent source or a web page."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import count, pairwise
from typing import Any

from trodden_core.screens.geometry import Box

WIDTH, LINE = 390, 40
_KINDS = {
    # Android's class, iOS's type, and the element.
    "group": ("LinearLayout", "Other", "<div>{}</div>"),
    "list": ("RecyclerView", "Table", "<ul>{}</ul>"),
    "row": ("LinearLayout", "Cell", "<li>{}</li>"),
    "tile": ("FrameLayout", "Other", "<div class=tile>{}</div>"),
    "window": ("FrameLayout", "Window", "<div class=window>{}</div>"),
    "text": ("TextView", "StaticText", "<span>{}</span>"),
    "label": ("TextView", "StaticText", "<label for='{0}'>{0}</label>"),
    "button": ("Button", "Button", "<button>{}</button>"),
    "tick": ("CheckBox", "Switch", "<input type=checkbox>"),
    "field": ("EditText", "TextField", "<input id='{}'>"),
    "drawing": ("View", "Other", "<canvas width=30 height=30></canvas>"),
}
_HEAD = (
    "<!doctype html><meta name=viewport content=width=device-width>"
    "<style>.tile{display:inline-block;position:relative;width:24%}span{margin:4px}"
    ".window{position:fixed;inset:0;background:#0008}</style>"
)


@dataclass
class Part:
    kind: str
    box: Box
    text: str = ""
    children: list["Part"] = field(default_factory=list)


def _around(kind: str, children: list[Part]) -> Part:
    return Part(kind, reduce(Box.union, (child.box for child in children)), "", children)


def _line(number: int, *parts: tuple[str, str]) -> list[Part]:
    edges = [WIDTH * place // len(parts) for place in range(len(parts) + 1)]
    return [
        Part(kind, Box(left, LINE * number, right, LINE * (number + 1)), text)
        for (kind, text), (left, right) in zip(parts, pairwise(edges), strict=True)
    ]


def _entry(number: int, name: str) -> list[Part]:
    lead = ("tick", ""), ("text", name), ("text", "In stock")
    return _line(number, *lead, ("button", "Remove"), ("button", "More"), ("button", ""))


def _list(nodes: int, names: Iterator[str]) -> list[Part]:
    return [_around("list", [_around("row", _entry(n, next(names))) for n in range(nodes // 7)])]


def _identical(nodes: int, names: Iterator[str]) -> list[Part]:
    name = next(names)
    return [_around("list", [_around("row", _entry(n, name)) for n in range(nodes // 7)])]


def _grid(nodes: int, names: Iterator[str]) -> list[Part]:
    def tile(number: int) -> Part:
        line, left = number // 4 * 3, number % 4 * WIDTH // 4
        parts = ("drawing", ""), ("text", next(names)), ("button", "Remove")
        boxes = (Box(left, LINE * n, left + WIDTH // 4, LINE * (n + 1)) for n in count(line))
        return _around("tile", [Part(kind, next(boxes), text) for kind, text in parts])

    return [_around("group", [tile(number) for number in range(nodes // 4)])]


def _deep(nodes: int, names: Iterator[str]) -> list[Part]:
    """A thread whose replies nest: 14 levels for 500 nodes, and 135 for 5,000."""
    below: list[Part] = []
    for level in reversed(range(round(nodes / 37))):
        rows = [_around("row", _entry(5 * level + n, next(names))) for n in range(5)]
        below = [_around("group", [_around("list", rows), *below])]
    return below


def _form(nodes: int, names: Iterator[str]) -> list[Part]:
    """With no container to each line."""
    lines = (
        _line(n, ("label", name), ("field", name), ("text", "In stock"), ("button", "Remove"))
        for n, name in zip(range(nodes // 4), names, strict=False)
    )
    return [_around("group", [part for line in lines for part in line])]


def _windows(nodes: int, names: Iterator[str]) -> list[Part]:
    """Each lies over all before it."""
    whole = Box(0, 0, WIDTH, 844)
    return [
        Part("window", whole, "", [Part("drawing", whole), *_list(49, names)])
        for _ in range(round(nodes / 52))
    ]


SHAPES: dict[str, Callable[[int, Iterator[str]], list[Part]]] = {
    "list": _list,
    "grid": _grid,
    "deep": _deep,
    "form": _form,
    "identical": _identical,
    "windows": _windows,
}


def android(roots: list[Part]) -> bytes:
    def node(part: Part) -> str:
        (left, top, right, bottom), field = part.box, part.kind == "field"
        return (
            f'<node class="android.widget.{_KINDS[part.kind][0]}" package="com.example.library" '
            f'text="{"" if field else part.text}" bounds="[{left},{top}][{right},{bottom}]" '
            f'clickable="{str(part.kind in ("field", "button", "tick")).lower()}">'
            f"{''.join(map(node, part.children))}</node>"
        )

    return f"<hierarchy>{''.join(map(node, roots))}</hierarchy>".encode()


def ios(roots: list[Part]) -> bytes:
    def node(part: Part, kind: str = "") -> dict[str, Any]:
        box = part.box
        return {
            "type": kind or _KINDS[part.kind][1],
            "label": None if part.kind == "field" else part.text,
            "rect": {"x": box.left, "y": box.top, "width": box.width, "height": box.height},
            "children": list(map(node, part.children)),
        }

    return json.dumps(node(_around("group", roots), "Application")).encode()


def web(roots: list[Part]) -> str:
    def element(part: Part) -> str:
        return _KINDS[part.kind][2].format(part.text + "".join(map(element, part.children)))

    return _HEAD + "".join(map(element, roots))
