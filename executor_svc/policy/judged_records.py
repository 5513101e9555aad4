"""Whether a model acts on the record that the step means, and not on one that looks like it."""

import re
from itertools import pairwise

from executor_svc.policy.judged_values import resembles
from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.controls import is_entry, is_twin, may_change_data, says
from trodden_core.identity.rows import row_of, serves_a_row
from trodden_core.identity.words import words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import without_count
from trodden_core.screens.structure import Structure
from trodden_core.text import has_phrase, same
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.tree_pb2 import ROLE_LINK, ROLE_RADIO

_DESCRIBES = re.compile(
    r"\b(?:the \w+est|most|least|more|less|whose|that (?:is|has|was)|which|any|all|every|each"
    r"|(?:an?|one|two|three|\d) (?:product|item|row|record|result)s?)\b|最|任意|随便|所有|每"
)
"""The grammar by which a step describes a record in place of naming it."""
_NEW_VALUE = re.compile(
    r"(?<=[改设置换升降变新记整])[为成][^，,；;。]+"
    r"|(?P<kept>\b(?:change|set|update|mark|move|switch|rename)\b.+) (?:to|as) [^,;]+",
    re.IGNORECASE,
)


def wrong_record(step: StepWords, element: Element) -> str | None:
    why = _wrong_record(step, element)
    # In "set D-3 to Shipped", the rows that are shipped already are not meant.
    record = _NEW_VALUE.sub(r"\g<kept>", step.request.intent)
    if why and record != step.request.intent:
        shorter = step.reworded(record)
        if shorter.naming(shorter.whole).found.of_row(element):
            return _wrong_record(shorter, element)
    return why


def _wrong_record(step: StepWords, element: Element) -> str | None:
    namings = [step.naming(clause) for clause in step.clauses]
    # A group of choices may be laid out as a row, and is no record.
    if (
        element.role == ROLE_RADIO
        and element.label
        and not step.naming(step.whole).has_twin_rows(element)
    ):
        return _look_alike(step, element)
    if all(others := [naming.other_row(element) for naming in namings]):
        return others[0]
    if serves_a_row(element) and may_change_data(element):
        return _unnamed_row(step, element)
    is_data = element.row or element.role in (ROLE_LINK, *TOGGLES)
    return _look_alike(step, element) if is_data and not element.navigation else None


def _unnamed_row(step: StepWords, element: Element) -> str | None:
    objections = [_objection(step, clause, element) for clause in step.clauses]
    if not all(objections):
        return None
    met = [*step.used, *step.screen.titles, element.label, element.section]
    unmet = (name for name in step.names if not any(has_phrase(t, name) for t in met))
    if (_DESCRIBES.search(str(step.whole)) and not any(unmet)) or _is_about(step, element):
        return None
    # A form or a menu may be laid out in rows too, and then its controls have no twins.
    alone = not step.naming(step.whole).has_twin_rows(element)
    harmless = element.role in TOGGLES or not lexicon().destructive(element.label)
    twins = [e for e in step.screen.elements if e.list == element.list and is_twin(e, element)]
    if harmless and twins == [element] and _is_a_menus(step, element):
        return None
    if alone and twins == [element] and not step.names and _says_the_whole_label(step, element):
        return None
    commands = step.naming(step.whole).has_words_of(element) or lexicon().commits(element.label)
    return None if alone and harmless and (step.history or not commands) else objections[0]


def _says_the_whole_label(step: StepWords, element: Element) -> bool:
    """A label such as "Delete topic" names its object, which need not be its row."""
    own = says(element)
    said = all(any(map(word.same, step.whole.words)) for word in own)
    return said and any(not word.is_verb for word in own)


def _is_a_menus(step: StepWords, element: Element) -> bool:
    holders = Structure(step.screen).holders(element)
    return element.navigation or any(each.peripheral for each in holders)


def _is_about(step: StepWords, element: Element) -> bool:
    """Whether the step gives a topic, as in "the printer ticket", that only its row has."""
    clause, screen = step.whole, step.screen
    kinds = words_in(" ; ".join([*screen.titles, element.section]))
    topics = [
        later if word.text in ("about", "关于") else word
        for word, later in pairwise(w for w in clause.words if not w.is_filler or w.text == "about")
        if word.text in ("about", "关于")
        or (not clause.is_name(word) and ("listed" in later.lists or any(map(later.same, kinds))))
    ]
    for topic in (each for each in topics if not (each.is_verb or each.is_grammar or each.literal)):
        rows = {
            row_of(e)
            for e in screen.elements
            if e.list and any(has_phrase(t, topic.text) for t in e.row)
        }
        if rows == {row_of(element)}:
            return True
    return False


def _objection(step: StepWords, clause: Clause, element: Element) -> str | None:
    naming, command = step.naming(clause), says(element)
    own = (word.span for word in clause.words if word.is_verb or any(map(word.same, command)))
    if why := naming.wrong_row(element, frozenset(at for span in own for at in span)):
        return why
    several = naming.is_one_of_several(element)
    return f"{describe_element(element)} is one of several, and the step names no row" * several


def _look_alike(step: StepWords, element: Element) -> str | None:
    """Opening a record does no harm, but the step would go on to act on it."""
    if element.row and not step.naming(step.whole).wrong_row(element):
        return None
    texts = element.row if is_entry(element) else [element.label]
    if any(resembles(name, text) is False for name in step.quotations for text in texts):
        return None
    if _is_about(step, element) or _is_named_but_for_its_count(step, element):
        return None
    for name in _names(step):
        if any(resembles(name, text) for text in texts):
            return f'{describe_element(element)} only looks like "{name}"'
    destroys = step.whole.means(lexicon().trait("destructive"))
    if destroys and is_entry(element) and not _DESCRIBES.search(str(step.whole)):
        own = [word for word in says(element) if not (word.is_grammar or word.is_verb)]
        shared = [word for word in own if any(map(word.same, step.whole.words))]
        if shared and len(shared) < len(own):
            return f"{describe_element(element)} only looks like what the step names"
    return None


def _is_named_but_for_its_count(step: StepWords, element: Element) -> bool:
    """Among other links with counts, "Ferns (3)" is Ferns. Beside Ferns it may be a copy."""
    labels = [each.label for each in step.screen.elements if each.role == element.role]
    counted = {without_count(label) for label in labels if without_count(label) != label}
    own = without_count(element.label)
    alone = {label for label in labels if without_count(label) == own} == {element.label}
    return (
        alone and own in counted and len(counted) > 1 and any(same(q, own) for q in step.quotations)
    )


def _names(step: StepWords) -> list[str]:
    """Its quotations, apart from those that it has entered."""
    entered = [step.fill(text_of(move.action)) for move in step.history]
    return [name for name in step.quotations if name not in entered]
