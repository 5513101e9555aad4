"""Actions, checks and elements in one line each, for a person to read."""

from trodden_core.enums import CONDITIONS, DIRECTIONS, ROLES
from trodden_core.selectors import format_selector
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
    kind: str = action.WhichOneof("kind") or "nothing"
    target = format_selector(action.target.selector) if action.HasField("target") else ""
    match kind:
        case "toggle":
            parts = ["check" if action.toggle.checked else "uncheck", target]
        case "input_text":
            parts = [f'type "{shorten(action.input_text.text)}" into', target]
        case "select":
            parts = [f'select "{action.select.option}" in', target]
        case "press_key":
            parts = [f"press {action.press_key.key}", target and f"in {target}"]
        case "swipe" | "scroll":
            direction = DIRECTIONS.word(getattr(action, kind).direction)
            parts = [kind, direction, target and f"on {target}"]
        case "drag":
            parts = ["drag", target, "to", format_selector(action.drag.to.selector)]
        case "upload":
            parts = [f'upload "{action.upload.file}" to', target]
        case "rotate":
            parts = ["rotate to", "landscape" if action.rotate.landscape else "portrait"]
        case "open_link":
            parts = ["open", action.open_link.url]
        case "wait":
            parts = [f"wait {action.wait.duration_ms / 1000:g} s"]
        case _:
            parts = [kind.replace("_", " "), target]
    return " ".join(filter(None, parts))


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
