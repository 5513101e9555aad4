"""One-line descriptions of actions and elements, for logs and reports."""

from typing import Any

from trodden_core.datamodel.actions import Parameter, type_of
from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.selectors import format_selector
from trodden_core.text import shorten
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element


def describe_action(action: Action) -> str:
    row = type_of(action)
    target = format_selector(action.target.selector) if action.HasField("target") else ""
    words = {each.name: _describe_value(each, row.value(action, each)) for each in row.parameters}
    words["verb"] = row.verb(action).replace("_", " ")
    words["target"] = target and f"{row.optional_target} {target}".lstrip()
    return " ".join(filter(None, (part.format_map(words) for part in row.description.split())))


def _describe_value(parameter: Parameter, value: Any) -> str:
    if parameter.type == "target":
        return format_selector(value.selector)
    if parameter.type == "texts":
        return ", ".join(value)
    if parameter.type == "duration":
        return f"{value / 1000:g} s"
    return shorten(value) if parameter.shortened else parameter.word(value)


def describe_element(element: Element) -> str:
    if element.label:
        name = f'"{shorten(element.label, 60)}"'
    elif element.icon_hint:
        name = f"with a {element.icon_hint} icon"
    else:
        name = f"#{element.key}" if element.key else "with no name"
    row = next((text for text in element.row if text != element.label), "")
    in_row = f' in the row "{shorten(row, 40)}"' if row else ""
    return f"{ROLES.word(element.role)} {name}{in_row}"
