"""Decides whether an element may take the place of a recorded one."""

from collections.abc import Sequence

from trodden_core import text
from trodden_core.describe import describe_element
from trodden_core.drawn_text import same_name
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Target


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
