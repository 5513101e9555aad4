"""The phone's screen as uiautomator2 dumps it."""

import re
from xml.sax.saxutils import quoteattr

from tests.support.standins.phone import APP, SCALE
from tests.support.standins.shop import STATUS_BAR, SYSTEM_BAR
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

KEYBOARD = "com.example.typist"
_PACKAGES = {
    "launcher": "com.android.launcher3",
    "keyboard": KEYBOARD,
    "prompt": "com.android.permissioncontroller",
    "status": "com.android.systemui",
}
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


def dump(phone):
    width, height = phone.size
    screen = Box(0, 0, width, height)
    layers = phone.next_dump()
    # A modal window hides those beneath it from accessibility.
    for name in ("prompt", "dialog"):
        if name in layers:
            layers = {name: layers[name]}
    if "keyboard" in layers:
        whole = Box(0, STATUS_BAR, width, height - SYSTEM_BAR)
        layers["keyboard"] = Widget("page", whole, children=[layers["keyboard"]])
    clock = Widget("text", Box(16, 8, 70, 36), "9:41", "clock")
    layers["status"] = Widget("page", Box(0, 0, width, STATUS_BAR), children=[clock])
    # A real dump lists windows in no useful order.
    roots = (_node(layers[name], 0, _PACKAGES.get(name, APP), screen) for name in sorted(layers))
    head = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\r\n"
    return f'{head}<hierarchy rotation="{int(phone.landscape)}">{"".join(roots)}</hierarchy>'


def text_of(widget):
    """An empty field reports its hint."""
    if widget.kind == "slider":
        return f"{float(widget.value) * 3}"  # A seek bar counts in its own units.
    if widget.editable:
        shown = "•" * len(widget.value) if widget.kind == "password" else widget.value
        return shown or widget.text
    return widget.text if widget.kind in ("text", "button", "checkbox") else ""


def _node(widget, index, package, clip):
    box = widget.box.clip(clip)
    if not box.area:
        return ""
    touchable = bool(widget.on_tap or widget.editable)
    attributes = {
        "index": index,
        "text": re.sub("[\U00010000-\U0010ffff]", "..", text_of(widget)),
        "resource-id": f"{package}:id/{widget.key}" if widget.key else "",
        "class": CLASSES.get(widget.kind, "android.widget.FrameLayout"),
        "package": package,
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
        "display-id": 0,
    }
    written = " ".join(
        f"{name}={quoteattr(str(value).lower() if isinstance(value, bool) else str(value))}"
        for name, value in attributes.items()
    )
    children = [] if widget.kind == "surface" else widget.children
    if widget.kind in ("picker", "tab"):
        children = [Widget("text", widget.box, widget.value or widget.text)]
    inner = box if widget.scrolls else clip
    nested = "".join(_node(child, place, package, inner) for place, child in enumerate(children))
    return f"<node {written}>{nested}</node>" if nested else f"<node {written} />"
