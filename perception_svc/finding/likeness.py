"""Compares an element as it was recorded with one on a redesigned screen."""

import re
from collections.abc import Sequence
from enum import IntEnum

from perception_svc.building.views import BUTTONS, TEXTS, TOGGLES
from perception_svc.wording import without_count
from trodden_core.lexicon import Term, lexicon
from trodden_core.text import mask_numbers, normalize
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element

_TAPPED = BUTTONS | {pb.ROLE_ROW}
_FAMILIES = (_TAPPED, TOGGLES, TEXTS)
_PUNCTUATION = re.compile(r"[^\w#+]+")
_WIDENS = frozenset({"all", "another", "again", "later", "old", "default"})


class Likeness(IntEnum):
    """How two labels relate, from least to most alike."""

    CONFLICT = 0
    UNRELATED = 1
    OVERLAP = 2
    """They share their subject, and neither adds an action."""
    RENUMBERED = 3
    LENGTHENED = 4
    SHORTENED = 5
    SYNONYM = 6
    RECOUNTED = 7
    SAME = 8


def interchangeable(role: pb.Role.ValueType, element: Element) -> bool:
    """Whether a redesign could have given an element of this role the element's role."""
    if role in (pb.ROLE_UNSPECIFIED, element.role):
        return True
    if role in TEXTS or role == pb.ROLE_IMAGE:
        return element.role in TEXTS | _TAPPED
    return any(role in family and element.role in family for family in _FAMILIES)


def compare(old: str, new: str) -> Likeness:
    meanings = lexicon()
    if _letters(old) == _letters(new):
        return Likeness.SAME
    if meanings.opposed(old, new) or meanings.opposed(new, old):
        return Likeness.CONFLICT
    if _singular(without_count(old)) == _singular(without_count(new)):
        return Likeness.RECOUNTED
    if _letters(mask_numbers(old)) == _letters(mask_numbers(new)):
        return Likeness.RENUMBERED
    if meanings.same_meaning(old, new):
        return Likeness.SYNONYM
    ours, theirs = meanings.terms(old), meanings.terms(new)
    dropped, added = missing(ours, theirs), missing(theirs, ours)
    if any(map(_changes_the_effect, dropped + added)):
        return Likeness.CONFLICT
    if len(dropped) == len(ours):
        return Likeness.UNRELATED
    if not added and 2 * len(dropped) <= len(ours) + 1:
        return Likeness.SHORTENED
    if not dropped:
        return Likeness.LENGTHENED
    return Likeness.OVERLAP if 2 * len(dropped) <= len(ours) else Likeness.UNRELATED


def could_be_taken_for(label: str, other: str) -> float:
    """How much of the two labels is shared, in words or in meaning; 0 for too little."""
    meanings = lexicon()
    ours, theirs = meanings.terms(label), meanings.terms(other)
    if not ours or not theirs:
        return 0
    shared = sum(any(a.same(b) or meanings.related(a, b) for b in theirs) for a in ours)
    return (
        shared / (len(ours) + len(theirs)) if 2 * shared >= min(len(ours), 2 * len(theirs)) else 0
    )


def missing(terms: Sequence[Term], among: Sequence[Term]) -> list[Term]:
    return [term for term in terms if not any(term.same(other) for other in among)]


def _changes_the_effect(term: Term) -> bool:
    meanings = lexicon()
    traits = ("destructive", "commits", "negation", "error")
    weighty = term.concepts & _WIDENS or any(term.concepts & meanings.trait(t) for t in traits)
    return bool(weighty) or term.text.isdigit()


def _letters(text: str) -> str:
    """The text without decoration. Signs are kept where they may be all the difference."""
    plain = normalize(text)
    return plain if any(map(str.isdigit, plain)) else _PUNCTUATION.sub("", plain) or plain


def _singular(text: str) -> str:
    return text.removesuffix("s")
