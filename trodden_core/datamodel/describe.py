"""One-line descriptions of actions, checks and elements, for logs and reports."""

from typing import Any

from trodden_core.datamodel.actions import Parameter, type_of
from trodden_core.datamodel.enums import CONDITIONS, ROLES
from trodden_core.datamodel.selectors import format_selector
from trodden_core.text import shorten
from trodden_core.v1 import check_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element

_COMPARISONS = {
    check_pb2.TEXT_MODE_EXACT: "reads exactly",
    check_pb2.TEXT_MODE_REGEX: "matches",
    check_pb2.TEXT_MODE_ABSENT: "does not contain",
    check_pb2.TEXT_MODE_MEANS: "speaks of",
    check_pb2.TEXT_MODE_SUBSTRING: "has the substring",
}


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
    if parameter.type == "duration":
        return f"{value / 1000:g} s"
    return shorten(value) if parameter.shortened else parameter.word(value)


def describe_check(check: Check) -> str:
    subject = check.subject or (
        format_selector(check.target.selector) if check.HasField("target") else ""
    )
    if check.HasField("visual"):
        return f"{subject or 'the screen'} looks like {check.visual.baseline}"
    if check.HasField("toast"):
        return f'"{check.toast.value}" appears'
    if check.HasField("reaction"):
        changes = check.reaction == check_pb2.REACTION_CHANGE
        return "the screen changes" if changes else "the app meets no error"
    if check.HasField("message"):
        error = check.message.tone == check_pb2.TONE_ERROR
        about = f' about "{check.subject}"' if check.subject else ""
        return f"{'an error' if error else 'a success'} message{about} appears"
    if check.HasField("state"):
        return f"{subject} is {CONDITIONS.word(check.state.condition)}"
    subject = subject or ("the title" if check.text.title else "the page")
    return f'{subject} {_COMPARISONS.get(check.text.mode, "contains")} "{check.text.value}"'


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
