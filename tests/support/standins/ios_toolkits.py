"""Gives a plain source the layers, doubles and leftovers that UIKit and SwiftUI put into theirs."""

from device_agent.ios.source import nodes_of

_BLANK = {"rawIdentifier": None, "name": None, "label": None, "value": None}


def dress(source, toolkit):
    for node in list(nodes_of(source)):
        _either(node)
        {"uikit": _uikit, "swiftui": _swiftui}[toolkit](node, source["rect"])
    for window in source["children"]:
        for _ in range(3):
            window["children"] = [_like(window, "Other", children=window["children"])]
    # The window for the keyboard's effects is there even with no keyboard.
    source["children"].append(hidden(_like(source, "Window", children=[_like(source, "Other")])))


def hidden(node):
    for each in nodes_of(node):
        each["isVisible"] = "0"
    return node


def _either(node):
    if node["type"] in ("ScrollView", "Table"):
        bar = _like(node, "Other", "Vertical scroll bar, 2 pages", value="0%")
        bar["rect"] = node["rect"] | {"x": node["rect"]["width"] - 33, "width": 30}
        node.setdefault("children", []).append(bar)
    if node["type"] == "Alert":
        title = node["children"][0]["label"]
        parts = [_like(node, "ScrollView", children=[child]) for child in node["children"]]
        for part in parts:
            part["rect"] = part["children"][0]["rect"]
        node.update(name=title, label=title, children=parts)


def _uikit(node, screen):
    if node["rawIdentifier"] == "BackButton":  # It is named after the screen before.
        node.update(rawIdentifier=None, name="Pebble", label="Pebble")
    elif node["type"] == "Button" and node["label"] and "children" not in node:
        node["children"] = [_like(node, "StaticText", node["label"], value=node["label"])]
    elif node["type"] == "Cell":
        rect = node["rect"]
        chevron = hidden(_like(node, "Button", "chevron"))
        chevron["rect"] = rect | {"x": rect["width"] - 24, "width": 12}
        parts = node.setdefault("children", [])
        parts += [_like(node, "Other", rect=rect | {"height": 1}), chevron]
        # A row that is out of view has not been laid out.
        for part in parts if rect["y"] >= screen["height"] else ():
            part["rect"] = part["rect"] | {"x": 0, "y": 91}


def _swiftui(node, screen):
    if node["type"] == "Table":
        node["type"] = "CollectionView"
    elif node["rawIdentifier"] == "body":  # It runs on beneath the bars.
        node["rect"] = screen
    elif node["type"] == "Cell" and all(part["type"] != "Button" for part in node["children"]):
        words = ", ".join(part["label"] for part in node["children"] if part["label"])
        node["children"] = [_like(node, "Button", words, children=node["children"])]


def _like(node, kind, label=None, **attributes):
    """Another node in the same place."""
    flags = {name: value for name, value in node.items() if name.startswith("is")}
    flags["isAccessible"] = str(int(bool(label)))
    named = {"type": kind, "name": label, "label": label, "rect": node["rect"]}
    return _BLANK | flags | named | attributes
