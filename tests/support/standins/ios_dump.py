"""The phone's screen as WebDriverAgent's JSON source."""

from device_agent.ios.source import nodes_of
from tests.support.standins.ios_toolkits import dress, hidden
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

_TYPES = {
    "text": "StaticText",
    "button": "Button",
    "back": "Button",
    "tab": "Button",
    "picker": "Button",
    "field": "TextField",
    "password": "SecureTextField",
    "checkbox": "Switch",
    "slider": "Slider",
    "image": "Image",
    "list": "Table",
    "row": "Cell",
    "scroll": "ScrollView",
    "bar": "NavigationBar",
    "toolbar": "Toolbar",
    "tabs": "TabBar",
    "dialog": "Alert",
    "sheet": "Sheet",
    "keyboard": "Keyboard",
    "key": "Key",
    "window": "Window",
    "application": "Application",
}
_ICON = Widget("button", Box(20, 90, 90, 160), "Allow")
"""On the home screen, beneath the app."""


def source(phone, excluded=()):
    width, height = phone.size
    screen = Box(0, 0, width, height)
    layers = phone.next_dump()
    # SpringBoard owns these, and is the active app while one shows.
    if systems := layers.get("prompt") or layers.get("banner"):
        layers = {"icons": _ICON, "launcher": systems}
    # iOS has no toasts. The app draws its own, which here lasts for one dump.
    if phone.toast and "app" in layers:
        layers["toast"] = Widget(
            "text", Box(60, height // 2, width - 60, height // 2 + 40), phone.toast
        )
        phone.toast = None
    windows = [Widget("window", screen, children=[layer]) for layer in layers.values()]
    name = " " if "launcher" in layers else "Pebble"
    root = _node(Widget("application", screen, name, children=windows), screen)
    if phone.profile.toolkit:
        dress(root, phone.profile.toolkit)
    if systems or ("dialog" in layers and phone.profile.toolkit):
        hidden(root["children"][0])
    for node in nodes_of(root) if excluded else ():
        for attribute in excluded:
            node.pop(f"is{attribute.title()}", None)
    return root


def rect(widget):
    left, top, right, bottom = widget.box
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


def _node(widget, clip):
    label = None if widget.editable or widget.kind == "bar" else widget.text or None
    identifier = {"back": "BackButton", "bar": widget.text}.get(widget.kind, widget.key) or None
    values = {
        "text": widget.text,
        "field": widget.value or widget.text,
        "password": "•" * len(widget.value) or widget.text,
        "checkbox": str(int(widget.checked)),
        "tab": "1" * widget.checked,
        "picker": widget.value,
        "slider": f"{widget.value}%",
    }
    node = {
        "type": _TYPES.get(widget.kind, "Other"),
        "rawIdentifier": identifier,
        "name": identifier or label,
        "label": label,
        "value": values.get(widget.kind) or None,
        "rect": rect(widget),
        "isEnabled": "1",
        "isVisible": str(int(widget.box.clip(clip).area > 0)),
        "isAccessible": str(int(not widget.children)),
        "isFocused": "0",
        **widget.raw,
    }
    if widget.editable:
        node["placeholderValue"] = widget.text or None
    if widget.children and widget.kind != "surface":
        inner = widget.box.clip(clip) if widget.scrolls else clip
        node["children"] = [_node(child, inner) for child in widget.children]
    return node
