"""Builds views that each platform dumps under its own classes, and lists that scroll."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

_SLOP, _REFRESHING_PULL = 8, 110


@dataclass
class View(Widget):
    on_stroke: Callable[[tuple, tuple], None] | None = None
    on_adjust: Callable[[str], None] | None = None
    on_write: Callable[[str], None] | None = None
    paint: Callable[[object], None] | None = None
    """Draws it on a screenshot, in place of its text."""


class Views:
    def __init__(self, phone):
        self.phone, self.android = phone, phone.platform == "android"
        self.offsets, self.log = {}, []

    def view(self, box, kinds="FrameLayout Other", text="", *, key="", tap=None, **more):
        """`kinds` is Android's class and iOS's type. `said` is a description, `raw` overrides."""
        android, ios = kinds.split()
        said, value, flags = more.pop("said", ""), more.pop("value", None), more.pop("raw", {})
        chosen, enabled = more.pop("chosen", False), more.pop("enabled", True)
        if self.android:
            widget = android if "." in android else f"android.widget.{android}"
            raw = {"class": widget, "text": text, "content-desc": said, "enabled": enabled}
            raw |= {"selected": chosen, **flags}
        else:
            label = said or text or None
            value = value or (text if ios == "StaticText" else "1" if chosen else None)
            raw = {"type": ios, "label": label, "name": key or label, "value": value}
            raw |= {"isEnabled": str(int(enabled))}
        kind = more.pop("kind", "view")
        return View(kind, box, text, key, on_tap=tap if enabled else None, raw=raw, **more)

    def text(self, box, text, **more):
        return self.view(box, "TextView StaticText", text, **more)

    def button(self, box, text, tap, **more):
        return self.view(box, "Button Button", text, tap=tap, **more)

    def group(self, box, children, kinds="LinearLayout Other", **more):
        return self.view(box, kinds, children=list(children), **more)

    def scroller(self, box, name, children, kinds="ScrollView ScrollView", **more):
        """Its children are laid out from its top. A part of each swipe is lost as slop."""
        room = max([0, *(child.box.bottom - box.bottom for child in children)])
        offset = self.offsets[name] = min(self.offsets.get(name, 0), room)
        for child in children:
            child.shift(dy=-offset)

        def stroke(start, end):
            moved = int(start[1] - end[1])
            wanted = offset + moved - (_SLOP if moved > 0 else -_SLOP)
            if wanted < -_REFRESHING_PULL:
                self.log.append(("pulled", name))
            self.offsets[name] = max(0, min(wanted, room))

        # A list holds on to the rows that have just left it.
        near = [child for child in children if child.box.clip(box.grown(0, 60)).area]
        how = {"kind": "scroll", "raw": {"scrollable": room > 0}, "on_stroke": stroke}
        return self.group(box, near, kinds, **how, **more)

    def rows(self, box, name, rows, height=56, inset=0, **more):
        """`rows` gives the view of each row from its box."""
        boxes = (
            Box(box.left, top, box.right, top + height)
            for top in range(box.top + inset, 10**6, height)
        )
        kinds = more.pop("kinds", "androidx.recyclerview.widget.RecyclerView Table")
        return self.scroller(
            box, name, [row(at) for row, at in zip(rows, boxes, strict=False)], kinds, **more
        )


def across(box, count):
    step = box.width // count
    return [
        box._replace(left=box.left + at * step, right=box.left + (at + 1) * step)
        for at in range(count)
    ]


def grid(box, columns, height, skip=0):
    """The boxes of its cells, without end."""
    for at in range(skip, 10**6):
        top = box.top + at // columns * height
        yield across(box._replace(top=top, bottom=top + height), columns)[at % columns]
