"""Recognises controls that their role does not show: custom drop-downs and inline confirmations."""

from collections.abc import Sequence, Set
from itertools import pairwise

from planner_svc.rules.locating.layout import level
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

VALUED = ("field", "search_field", "multiline", "toggle", "dropdown")
"""Kinds that testers name exactly, whereas they call anything tappable a button."""


def caption_of_select(element: Element, screen: Screen) -> Element | None:
    """The form's label for a button that stands where a field would, as a kit's drop-down does."""
    if element.role != tree_pb2.ROLE_BUTTON or not element.form or element.input_type == "submit":
        return None
    pairs = pairwise(screen.elements)
    caption = next((before for before, other in pairs if other.id == element.id), Element())
    if caption.role != tree_pb2.ROLE_LABEL or caption.form != element.form:
        return None
    taken = any(
        e.role in (*INPUTS, *TOGGLES) and same(e.label, caption.label)
        for e in screen.elements
        if e.form == element.form
    )
    says = element.label or element.icon_hint
    return None if taken or lexicon().commits(says) else caption


def popconfirm_buttons(screen: Screen) -> Sequence[Element]:
    """The yes and the no of a question that pops up beside a control, and covers nothing."""
    known = lexicon()

    def says(element: Element, concepts: Set[str]) -> bool:
        free = element.role == tree_pb2.ROLE_BUTTON and not (element.form or element.navigation)
        terms = known.terms(element.label) if free else ()
        return len(terms) == 1 and bool(terms[0].concepts & concepts)

    pairs = [
        (yes, no)
        for pair in pairwise(screen.elements)
        for yes, no in (pair, pair[::-1])
        if says(yes, {"confirm"}) and says(no, {"cancel", "not"}) and level(yes, no)
    ]
    return pairs[0] if len(pairs) == 1 else ()


def option(select: Element, wanted: str) -> str:
    """The option of a native select that is written as the wanted one, else ""."""
    return next((text for text in select.options if same(text, wanted)), "")
