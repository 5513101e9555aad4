"""Refuses an action that must not be performed, whichever rung proposed it."""

from collections.abc import Iterable, Sequence

from trodden_core import templates, text
from trodden_core.describe import describe_element
from trodden_core.drawn_text import same_name
from trodden_core.harm import unasked
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Proposal
from trodden_core.v1.screen_pb2 import Element, Screen, Target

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


def changes_meaning(recorded: Target, element: Element) -> str | None:
    """Why a heal may not put this element in the place of a recorded one, or None."""
    label, icon = _label(recorded), recorded.selector.icon or recorded.fingerprint.icon
    if icon and not label and _contradicts(icon.replace("_", " "), element):
        return f"{describe_element(element)} is the opposite of a {icon} icon"
    if not text.same(label, element.label):
        masked = text.mask_numbers(element.label)
        if any(text.same(rival, masked) for rival in recorded.fingerprint.rivals):
            return f'{describe_element(element)} was there beside "{label}": it is another control'
        if label and _contradicts(label, element):
            return f'{describe_element(element)} is the opposite of "{label}"'
    return None


def in_another_row(recorded: Target, element: Element) -> str | None:
    """The row "Office annex" is not the row "Office"."""
    row = recorded.selector.row
    alike = same_name if element.drawn else text.same
    if not row or not element.row or any(alike(row, own) for own in element.row):
        return None
    return f'{describe_element(element)} is not in the row "{row}"'


def bad_substitute(recorded: Sequence[Target], element: Element) -> str | None:
    """Why a planner that has taken over may not use this element for the recorded ones."""
    itself = [target for target in recorded if text.same(_label(target), element.label)]
    for target in itself[:1] or recorded:
        why = changes_meaning(target, element) or in_another_row(target, element)
        if why := why or _another_item(_label(target), element):
            return why
    return None


def _another_item(label: str, element: Element) -> str | None:
    """A list's entries are data: "Desk lamp shade" is no new name for "Desk lamp"."""
    entry = element.list and not element.navigation and element.label in element.row
    longer = label and text.contains(element.label, label)
    if entry and longer and not lexicon().same_meaning(label, element.label):
        return f'{describe_element(element)} is another entry than "{label}"'
    return None


def _label(recorded: Target) -> str:
    return recorded.selector.name or recorded.fingerprint.label


def _contradicts(asked: str, element: Element) -> bool:
    if element.role in (tree_pb2.ROLE_SWITCH, tree_pb2.ROLE_CHECKBOX):
        return False
    return lexicon().opposed(asked, element.label or element.icon_hint)


def _in_row(element: Element, row: str) -> bool:
    return text.contains(" ".join([*element.row, element.label, *element.aliases]), row)
