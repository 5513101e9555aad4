"""Scores from 0 to 1 how well a name in an intent matches one element."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from planner_svc.rules.locating.row_titles import runs_on, says_more
from planner_svc.rules.parsing.targets import Reference
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.lexicon import Term, lexicon
from trodden_core.lexicon.terms import is_han, significant, spelling, units
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

SURE = 0.58
"""A lower grade names a candidate for a person to look at, and is never acted on."""
PARTLY = 0.4
"""One name holds the other, and that is not enough."""
NEAR = 0.3
SAYS_MORE = 0.7
"""What `text_score` gives for a text with further words."""

AUTH_CONCEPTS = frozenset({"log_in", "register"})

_SYNONYM, _INFLECTED, _PICTURED, _RELATED = 0.93, 0.8, 0.78, 0.74
_LONGEST_NAME = 300


@dataclass(frozen=True)
class Overlap:
    shared: tuple[Term, ...]
    missing: tuple[Term, ...]
    """Asked for and not offered."""
    extra: tuple[Term, ...]
    """Offered and not asked for."""
    quality: float


def overlap(asked: Sequence[Term], offered: Sequence[Term]) -> Overlap:
    asked, offered = _joined(asked, offered), _joined(offered, asked)
    asked, offered = _contrasted(asked, offered), _contrasted(offered, asked)
    shared, missing, quality = [], [], 1.0
    # A word that is itself asked for does not also stand in for a related one.
    spare = [other for other in offered if not any(term.same(other) for term in asked)]
    for term in asked:
        likeness = max(
            (_likeness(term, o) for o in offered if o in spare or term.same(o)), default=0.0
        )
        if likeness:
            shared.append(term)
            quality = min(quality, likeness)
        else:
            rest = _remainder(term, offered)
            missing += rest
            if rest != [term]:
                shared.append(term._replace(concepts=frozenset()))
    extra = [
        rest
        for other in offered
        if not any(_likeness(term, other) for term in asked)
        for rest in _remainder(other, asked)
    ]
    return Overlap(tuple(shared), tuple(missing), tuple(extra), quality)


def _joined(terms: Sequence[Term], others: Sequence[Term]) -> Sequence[Term]:
    """The terms, with two made one where the others write them so: "file name", "filename"."""
    whole_words = {other.text: other for other in others}
    for at in range(len(terms) - 1):
        if compound := whole_words.get(terms[at].text + terms[at + 1].text):
            return [*terms[:at], compound, *terms[at + 2 :]]
    return terms


def _contrasted(terms: Sequence[Term], others: Sequence[Term]) -> Sequence[Term]:
    """In "the red button" the colour tells little. Against "Blue mug" it tells much."""
    for words in map(lexicon().grammar.__getitem__, ("colour", "size")):
        if any(other.text in words for other in others):
            terms = [t._replace(generic=False) if t.text in words else t for t in terms]
    return terms


def _likeness(asked: Term, offered: Term) -> float:
    if asked.text == offered.text:
        return 1.0
    if asked.same(offered):
        return _SYNONYM
    if asked.stem == offered.stem:
        return _INFLECTED
    both_known = asked.concepts and offered.concepts
    return _RELATED if both_known and lexicon().related(asked, offered) else 0.0


def _remainder(term: Term, others: Sequence[Term]) -> list[Term]:
    """What the others leave of a term. Chinese has no spaces, so its words may hold each other."""
    if not is_han(term.text):
        return [term]
    if term.text in "".join(other.text for other in others):
        return []
    rest = term.text
    for other in others if not term.concepts else ():
        # The 员 of 管理员 is no part of the word 员工.
        if is_han(other.text) and (len(other.text) > 1 or other.concepts):
            rest = rest.replace(other.text, " ")
    return [term] if rest == term.text else [Term(part, part, frozenset()) for part in rest.split()]


def text_score(text: str, wanted: str) -> float:
    """1 if the text says just what is wanted, less if it says more, and 0 if it does not say it."""
    if _spelling(text) == _spelling(wanted):
        return 1.0
    found = overlap(lexicon().terms(wanted), lexicon().terms(text[:_LONGEST_NAME]))
    if not significant(found.shared) or significant(found.missing) or found.quality < _INFLECTED:
        return 0.0
    return SAYS_MORE if significant(found.extra) else 0.9


def grade(reference: Reference, element: Element, surroundings: Sequence[str]) -> float:
    """`surroundings` are texts, such as the screen's title, that words of either side may echo."""
    shown = element.icon_hint and lexicon().pictured(reference.name) == element.icon_hint
    by_picture = _PICTURED if shown and reference.kind in ("icon", "button") else 0.0
    grades = [
        weight * _grade(reference, name[:_LONGEST_NAME], element, surroundings)
        for name, weight in _names(element)
        if name
    ]
    return max([by_picture, *grades])


def _names(element: Element) -> Iterator[tuple[str, float]]:
    yield element.label, 1.0
    for alias in element.aliases[:6]:
        yield alias, 0.92
    # A name that a developer gave outweighs what a classifier makes of the pixels.
    yield element.icon_hint.replace("_", " "), 0.87 if element.pixels else 0.93
    if len(element.label) <= 3 and not element.label.isalnum():
        yield lexicon().icon(element.label).replace("_", " "), 0.93
    if element.role in INPUTS:
        yield element.value, 0.8
        yield element.input_type, 0.76
        yield element.key, 0.88
        if element.input_type == "password" and lexicon().means(element.label, "again"):
            yield f"{element.label} password", 0.88
    # Any form's button may have the key "submit", a search's too.
    elif element.interactive and not (element.label and element.key == element.input_type):
        yield element.key, 0.72 if element.label else 0.88
    if element.role in TOGGLES and element.row:
        yield element.row[0], 0.9


def _spelling(text: str) -> str:
    return spelling(text) or normalize(text)


def _grade(reference: Reference, name: str, element: Element, surroundings: Sequence[str]) -> float:
    words = lexicon()
    if normalize(reference.name) == normalize(name):
        return 1.0
    if _spelling(reference.name) == _spelling(name):
        return 0.96
    leads_on = any(words.destination(text) != text for text in (reference.name, name))
    if leads_on and words.same_meaning(reference.name, name):
        return 0.86
    asked = words.terms(reference.name)
    found = overlap(asked, words.terms(name))
    if not found.shared:
        return 0.66 if element.role in INPUTS and _ends_with(name, reference.name) else 0.0
    if significant(asked) and not significant(found.shared):
        return 0.0
    risky = element.role not in (*INPUTS, *TOGGLES) and words.commits(name)
    if words.opposed(reference.name, name) or not _says_the_verb(reference, asked, found):
        return NEAR
    least = NEAR if significant(found.missing) and significant(found.extra) else PARTLY
    # "Following" and "Saved" are states, not ways to say "follow" and "save".
    if found.quality == _INFLECTED and (risky or words.is_verb(asked[0])):
        return NEAR
    if found.quality == _RELATED and reference.command and element.role == tree_pb2.ROLE_RADIO:
        return NEAR
    if reference.quoted and (significant(found.missing) or found.quality < _SYNONYM):
        return least
    is_another_entry = says_more if reference.quoted else runs_on
    if found.extra and name in element.row and is_another_entry(name, reference.name):
        return least
    for_missing = _missing_factor(reference, found, element, surroundings)
    for_extra = _extra_factor(reference, found, element, surroundings, risky)
    return max(least, 0.94 * found.quality * for_missing * for_extra)


def _ends_with(name: str, ending: str) -> bool:
    """For a name that is all filler, such as the "from" of "Valid from"."""
    return bool(units(ending)) and units(name)[-len(units(ending)) :] == units(ending)


def _says_the_verb(reference: Reference, asked: Sequence[Term], found: Overlap) -> bool:
    verb = next(filter(lexicon().is_verb, asked), asked[0])
    return not reference.command or verb not in found.missing


def _missing_factor(
    reference: Reference, found: Overlap, element: Element, surroundings: Sequence[str]
) -> float:
    """The factor, from 0 to 1, for the words that the intent has and the label lacks."""
    missing = significant(found.missing)
    if missing and element.row:
        # Beside words about the row, a colour is about the row too.
        missing = significant(_contrasted(found.missing, found.missing))
    # "Add a group" may be Add, but is not Add user.
    another = any(not lexicon().is_verb(term) for term in significant(found.extra))
    if not missing:
        groups = any(term.concepts & {"category", "group"} for term in found.missing)
        return 0.0 if reference.command and another and groups else 0.95 if found.missing else 1.0
    acts = any(map(lexicon().is_verb, found.shared)) or element.role in (*TOGGLES, *INPUTS)
    if not acts and any(map(lexicon().is_verb, missing)) and not element.icon_hint:
        return 0.0
    wanted = " ".join(term.text for term in missing)
    own = [text for text in (*element.row, *element.aliases) if text != element.label]
    named = any(term.text in reference.specific or term.text.isdigit() for term in missing)
    # In "Delete the Fern order" the screen may say "order", and the row the rest.
    around = " ; ".join([element.section, *surroundings])
    particular = [term for term in missing if not _covered([term], around)]
    for terms, price in ((missing, 0.0), (particular if element.row else [], 0.06)):
        fit, text = max(((_covered(terms, text), text) for text in own if terms), default=(0, ""))
        if fit:
            # "Delete Fern" must not fall on "Fern food" once Fern is gone.
            harms = named and lexicon().destructive(meaning(element))
            longer = text in element.row and runs_on(text, " ".join(t.text for t in terms))
            return 0.0 if fit < 1 and (harms or longer) else 0.8 + 0.14 * fit - price
    if lexicon().has_trait(wanted, "distinguishes"):
        return 0.0
    if _covered(missing, f"{element.label} {element.key}") and element.role != tree_pb2.ROLE_LINK:
        return 0.9
    if _covered(missing, " ; ".join([*own, element.section])):
        return 0.86
    if _covered(missing, " ; ".join([*own, element.section, *surroundings])):
        return 0.8
    if named:
        return 0.0
    if element.role in INPUTS:
        # After an "and", unknown words are a second thing to do and no gloss on the field.
        return 0.0 if reference.kind or {"and", "then"} & set(units(reference.name)) else 0.74
    verb_alone = reference.command and not lexicon().destructive(reference.name)
    return 0.74 if verb_alone and not (another or own[: len(element.row)]) else 0.0


def _covered(terms: Sequence[Term], text: str) -> float:
    found = overlap(terms, lexicon().terms(text[: 4 * _LONGEST_NAME]))
    return 0.0 if found.missing else 0.5 if significant(found.extra) else 1.0


def _extra_factor(
    reference: Reference, found: Overlap, element: Element, surroundings: Sequence[str], risky: bool
) -> float:
    """The factor, from 0 to 1, for the words that the label has and the intent lacks."""
    words = lexicon()
    numbered = any(term.text.isdigit() for term in found.shared)
    extra = [t for t in significant(found.extra) if numbered or not t.text.isdigit()]
    if not extra:
        return 0.94 if found.extra else 1.0
    said = " ".join(term.text for term in extra)
    # 否 is an answer, and no way to say 不再提示.
    if found.quality < 1 and all("not" in term.concepts for term in found.shared):
        return 0.0
    # "Confirm current password" asks for no second entry of a new one.
    if risky or any("old" in term.concepts for term in found.shared):
        extra = [term for term in extra if "confirm" not in term.concepts]
    if risky and any(words.is_verb(t) or t.concepts & words.trait("distinguishes") for t in extra):
        return 0.0
    echoes = [anchor.text for anchor in reference.anchors]
    if risky:
        echoes += [*surroundings, *(text for text in element.row if text != element.label)]
    if not extra or (not any(map(words.is_verb, extra)) and _covered(extra, " ; ".join(echoes))):
        return 0.9
    if risky or (element.role in INPUTS and words.has_trait(said, "distinguishes")):
        return 0.0
    share = _size(found.shared) / (_size(found.shared) + _size(extra))
    enough = 0.15 if element.interactive else 0.4
    if reference.command and not element.interactive:
        return 0.0
    if share < enough and not (reference.quoted or _size(found.shared) >= 2):
        return 0.0
    return 0.68 + 0.16 * share


def _size(terms: Sequence[Term]) -> float:
    return sum(len(term.text) / 2 if is_han(term.text) else 1 for term in terms)
