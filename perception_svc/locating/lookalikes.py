"""Tells which elements could be mistaken for each other, by role and by label."""

from trodden_core.datamodel.roles import BUTTONS, TEXTS, TOGGLES
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element

_TAPPED = BUTTONS | {pb.ROLE_ROW}
_FAMILIES = {role: family for family in (_TAPPED, TOGGLES) for role in family}


def interchangeable(role: pb.Role.ValueType, element: Element) -> bool:
    """Whether a redesign could have given an element of this role the element's role."""
    if role in (pb.ROLE_UNSPECIFIED, element.role):
        return True
    if role in TEXTS or role == pb.ROLE_IMAGE:
        return element.role in TEXTS | _TAPPED
    return element.role in _FAMILIES.get(role, ())


def could_be_taken_for(label: str, other: str) -> float:
    """How much of the two labels is shared, in words or in meaning; 0 for too little."""
    meanings = lexicon()
    ours, theirs = meanings.terms(label), meanings.terms(other)
    if not ours or not theirs:
        return 0
    shared = sum(any(a.same(b) or meanings.related(a, b) for b in theirs) for a in ours)
    enough = 2 * shared >= min(len(ours), 2 * len(theirs))
    return shared / (len(ours) + len(theirs)) if enough else 0
