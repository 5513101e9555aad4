"""Grades from 0 to 1 how well an element's own name fits a clause, and tells a guess."""

from collections.abc import Sequence

from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity import Clause
from trodden_core.identity.controls import bears_a_cross
from trodden_core.identity.labels import Reading, fit
from trodden_core.identity.words import Word, telling, words_in
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.lexicon.terms import is_han
from trodden_core.text import same
from trodden_core.v1.screen_pb2 import Element

LITERAL = 0.84
"""A lower grade is a guess."""
SURE = 0.55
"""A lower grade names a candidate for a person to look at, and is never acted on."""
NEAR = 0.3

_REWORDED, _RELATED = 0.94, 0.76


def grade(clause: Clause, reading: Reading, element: Element) -> float:
    label = reading.label
    if not (label.said and label.tokens):
        return 0.0
    quality = 1.0 if label.as_written else _RELATED if label.loose else _REWORDED
    quality *= _weight(reading.name, element)
    cells = {word.text for text in element.row if text != element.label for word in words_in(text)}
    unsaid = [word for word in label.unsaid if not (reading.row and word.text in cells)]
    more = [word for word in unsaid if not (word.is_grammar or word.literal)]
    if not more:
        return quality * (0.94 if unsaid else 1.0)
    share = _size(label.said) / (_size(label.said) + _size(more))
    quoted = any(clause.pieces[at].quotation for at in label.tokens)
    if share < (0.15 if element.interactive else 0.4) and not (quoted or _size(label.said) >= 2):
        return NEAR
    return quality * (0.7 + 0.16 * share)


def _weight(name: str, element: Element) -> float:
    """What a developer showed outweighs a tooltip, an identifier, or a classifier's reading."""
    if name == element.label or name == unnumbered(element.label):
        return 0.9 if bears_a_cross(element) else 1.0
    if name in element.aliases:
        return 0.93
    if name == element.icon_hint.replace("_", " "):
        return 0.88 if element.pixels else 0.93
    return 0.8 if element.role in INPUTS and name in (element.value, element.input_type) else 0.88


def _size(words: Sequence[Word]) -> float:
    return sum(len(word.text) / 2 if is_han(word.text) else 1 for word in words)


def text_score(text: str, wanted: str) -> float:
    """1 if the text is what is wanted, less if it is reworded or says more, and else 0."""
    if same(text, wanted):
        return 1.0
    clause = Clause.of(text[:300].replace("_", " ").replace("$", " "))
    found = fit(clause, wanted)
    if found.unsaid or not found.said:
        return 0.0
    others = (word for word in telling(clause.words) if word.span.start not in found.tokens)
    return 0.9 if all(word.is_grammar for word in others) else 0.7
