"""Refuses an action that must not be performed, whichever rung proposed it."""

from collections.abc import Iterable

from trodden_core import templates, text
from trodden_core.describe import describe_element
from trodden_core.harm import unasked
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Proposal
from trodden_core.v1.screen_pb2 import Element, Screen

NEED_A_TARGET = frozenset(
    {"tap", "long_press", "toggle", "input_text", "clear_text", "select", "drag", "upload"}
)
TAPS = frozenset({"tap", "long_press"})
_FOR_A_MODEL = TAPS | {"toggle", "input_text", "select", "scroll"}


def refusal(proposal: Proposal, screen: Screen) -> str | None:
    """Why a planned action must not be performed on this screen, or None."""
    kind = proposal.action.WhichOneof("kind")
    if kind is None:
        return "the plan names no action"
    if not proposal.HasField("element"):
        return f"{kind} needs a target" if kind in NEED_A_TARGET else None
    named = [proposal.element, *([proposal.to_element] if kind == "drag" else [])]
    if not all(0 <= index < len(screen.elements) for index in named):
        return "the target is not on the screen"
    element = screen.elements[proposal.element]
    if why := unusable(proposal.action, element):
        return why
    if proposal.reveals:
        risky = kind in TAPS and lexicon().destructive(element.label or element.icon_hint)
        return f"{describe_element(element)} is no way to look for something" if risky else None
    if kind in TAPS and _contradicts(proposal.clause, element):
        return f'{describe_element(element)} is the opposite of "{proposal.clause}"'
    if proposal.row and not _in_row(element, proposal.row):
        return f'{describe_element(element)} is not in the row "{proposal.row}"'
    return None


def overreach(proposal: Proposal, screen: Screen) -> str | None:
    """What `refusal` adds for a model's answer, which a screen's text may have swayed."""
    if proposal.action.WhichOneof("kind") not in _FOR_A_MODEL:
        return "a model may not choose that kind of action"
    if proposal.action.WhichOneof("kind") not in TAPS:
        return None
    element = screen.elements[proposal.element]
    why = unasked(proposal.clause, element.label or element.icon_hint)
    return why and f"{describe_element(element)} {why}"


def unusable(action: Action, element: Element) -> str | None:
    """Why the element cannot take the action now, or None."""
    kind = action.WhichOneof("kind")
    if kind in NEED_A_TARGET and element.state.disabled:
        return f"{describe_element(element)} is disabled"
    by_its_words = action.target.selector.name or not action.HasField("target")
    if kind in NEED_A_TARGET and element.unsure and by_its_words:
        return f"OCR is unsure of {describe_element(element)}"
    if kind in ("input_text", "clear_text") and element.state.read_only:
        return f"{describe_element(element)} is read-only"
    return None


def invented_text(action: Action, intent: str, known: Iterable[str]) -> str | None:
    """Why the text to type has no allowed source, or None. `known` are the variables' names."""
    typed = action.input_text.text or action.upload.file or action.open_link.url
    if undefined := set(templates.names(typed)).difference(known):
        return f"the plan uses {templates.placeholder(min(undefined))}, which is not defined"
    literals = templates.PLACEHOLDER.sub("\n", typed).split("\n")
    if not all(text.contains(intent, literal) for literal in literals):
        return "the plan enters text that is neither in the step's data nor in its intent"
    return None


def _contradicts(asked: str, element: Element) -> bool:
    if element.role in (tree_pb2.ROLE_SWITCH, tree_pb2.ROLE_CHECKBOX):
        return False
    return lexicon().opposed(asked, element.label or element.icon_hint)


def _in_row(element: Element, row: str) -> bool:
    return text.contains(" ".join([*element.row, element.label, *element.aliases]), row)
