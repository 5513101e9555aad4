"""Recognises controls that their role does not show, such as custom drop-downs."""

from itertools import pairwise

from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import unnumbered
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


def option(select: Element, wanted: str) -> str:
    """The option of a native select that is written as the wanted one, else "".

    High is "2. High" if it is no other option.
    """
    numbered = [text for text in select.options if same(unnumbered(text), wanted)]
    exact = (text for text in select.options if same(text, wanted))
    return next(exact, numbered[0] if len(numbered) == 1 else "")
