"""The phone's screen as uiautomator2 dumps it."""

import re
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from tests.support.standins.phone import APP, SCALE
from tests.support.standins.shop import STATUS_BAR, SYSTEM_BAR
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

_SINCE = {"hint": 26, "display-id": 30}
"""The first API level that has each attribute."""
CLASSES = {
    "text": "android.widget.TextView",
    "button": "android.widget.Button",
    "back": "android.widget.ImageButton",
    "field": "android.widget.EditText",
    "password": "android.widget.EditText",
    "checkbox": "android.widget.CheckBox",
    "slider": "android.widget.SeekBar",
    "picker": "android.widget.Spinner",
    "image": "android.widget.ImageView",
    "list": "androidx.recyclerview.widget.RecyclerView",
    "scroll": "android.widget.ScrollView",
    "surface": "android.view.SurfaceView",
    "row": "android.widget.LinearLayout",
    "bar": "android.view.ViewGroup",
}


class _Window(NamedTuple):
    package: str
    sdk: int
    display: int = 0


def dump(phone):
    width, height = phone.size
    screen, sdk = Box(0, 0, width, height), phone.profile.sdk
    layers = phone.next_dump()
    if "keyboard" in layers:
        whole = Box(0, STATUS_BAR, width, height - SYSTEM_BAR)
        layers["keyboard"] = Widget("page", whole, children=[layers["keyboard"]])
    clock = Widget("text", Box(16, 8, 70, 36), "9:41", "clock")
    layers["status"] = Widget("page", Box(0, 0, width, STATUS_BAR), children=[clock])
    # A real dump lists windows in no useful order.
    roots = [
        _node(layers[name], 0, _Window(phone.owner(name), sdk), screen) for name in sorted(layers)
    ]
    if phone.profile.cover_screen:
        twin = Widget("button", Box(0, 0, width, height // 2), "Log in", on_tap=phone.stop)
        roots.insert(0, _node(twin, 0, _Window(APP, sdk, display=1), screen))
    head = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\r\n"
    return f'{head}<hierarchy rotation="{phone.rotation}">{"".join(roots)}</hierarchy>'


def text_of(widget):
    """An empty field reports its hint."""
    if widget.kind == "slider":
        return f"{float(widget.value) * 3}"  # A seek bar counts in its own units.
    if widget.editable:
        shown = "•" * len(widget.value) if widget.kind == "password" else widget.value
        return shown or widget.text
    return widget.text if widget.kind in ("text", "button", "checkbox") else ""


def _node(widget, index, window, clip):
    box = widget.box.clip(clip)
    if not box.area:
        return ""
    touchable = bool(widget.on_tap or widget.editable)
    text = "" if widget.kind == "password" and window.sdk < 26 else text_of(widget)
    prefix = f"{window.package}:id/" if widget.key and ":" not in widget.key else ""
    attributes = {
        "index": index,
        "text": re.sub("[\U00010000-\U0010ffff]", "..", text),
        "resource-id": prefix + widget.key,
        "class": CLASSES.get(widget.kind, "android.widget.FrameLayout"),
        "package": window.package,
        "content-desc": widget.text if widget.kind in ("back", "tab", "key", "picker") else "",
        "checkable": widget.kind == "checkbox",
        "checked": widget.kind == "checkbox" and widget.checked,
        "clickable": touchable,
        "enabled": True,
        "focusable": touchable,
        "focused": widget.focused,
        "scrollable": widget.kind == "scroll",
        "long-clickable": bool(widget.on_hold or widget.editable),
        "password": widget.kind == "password",
        "selected": widget.kind == "tab" and widget.checked,
        "visible-to-user": True,
        "bounds": "[{},{}][{},{}]".format(*(side * SCALE for side in box)),
        "drawing-order": index + 1,
        "hint": widget.text if widget.editable else "",
        "display-id": window.display,
        **widget.raw,
    }
    written = " ".join(
        f"{name}={quoteattr(str(value).lower() if isinstance(value, bool) else str(value))}"
        for name, value in attributes.items()
        if window.sdk >= _SINCE.get(name, 0)
    )
    children = [] if widget.kind == "surface" else widget.children
    if widget.kind in ("picker", "tab"):
        children = [Widget("text", widget.box, widget.value or widget.text)]
    inner = box if widget.scrolls else clip
    nested = "".join(_node(child, place, window, inner) for place, child in enumerate(children))
    return f"<node {written}>{nested}</node>" if nested else f"<node {written} />"
