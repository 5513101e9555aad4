"""Describes a screen and its elements as in report.json."""

from typing import Any

from trodden_core.datamodel.enums import ROLES, WINDOWS
from trodden_core.v1.screen_pb2 import Element, Region, Screen
from trodden_core.v1.tree_pb2 import Rect

_SCREEN_FLAGS = ("keyboard", "loading", "blank", "whole_page", "scrollable")
_STATE_FLAGS = ("disabled", "checked", "selected", "focused", "read_only")


def describe_screen(screen: Screen) -> dict[str, Any]:
    dialog = {
        "window": WINDOWS.word(screen.dialog.window),
        "title": screen.dialog.title,
        "lines": list(screen.dialog.lines),
    }
    return {
        "summary": screen.summary,
        "titles": list(screen.titles),
        "location": screen.location,
        "viewport": [0, 0, screen.width, screen.height],
        "state": [flag for flag in _SCREEN_FLAGS if getattr(screen, flag)],
        "dialog": dialog if screen.HasField("dialog") else None,
        "lines": list(screen.lines),
        "drawn_lines": [line.text for line in screen.drawn_lines],
        "elements": [_element(element) for element in screen.elements],
        "regions": [_region(region) for region in screen.regions if region.selector],
        "covered_elements": [_element(element) for element in screen.covered_elements],
    }


def describe_rect(rect: Rect) -> list[int]:
    return [rect.left, rect.top, rect.right, rect.bottom]


def _region(region: Region) -> dict[str, Any]:
    bounds = describe_rect(region.bounds)
    return {"kind": region.kind, "selector": region.selector, "text": region.text, "bounds": bounds}


def _element(element: Element) -> dict[str, Any]:
    state = [flag for flag in _STATE_FLAGS if getattr(element.state, flag)]
    if element.state.HasField("expanded"):
        state.append("expanded" if element.state.expanded else "collapsed")
    where_set = {
        "selector": element.selector,
        "aliases": list(element.aliases),
        "value": element.value,
        "state": state,
        "interactive": element.interactive,
        "offscreen": element.offscreen,
        "window": WINDOWS.word(element.window),
        "pixels": element.pixels,
        "key": element.key,
        "icon": element.icon_hint,
        "link": element.link,
        "input_type": element.input_type,
        "options": list(element.options),
        "row": list(element.row),
        "list": element.list,
        "item": element.item,
        "section": element.section,
        "form": element.form,
        "navigation": element.navigation,
    }
    return {
        "id": element.id,
        "role": ROLES.word(element.role),
        "label": element.label,
        "bounds": describe_rect(element.bounds),
        **{name: value for name, value in where_set.items() if value},
    }
