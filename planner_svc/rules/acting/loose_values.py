"""Reads a clause's values from the screen outward, whatever its verb: "Make it urgent"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_clues import Clues
from planner_svc.rules.locating.scoring import SURE
from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.field_values import FieldValue
from planner_svc.rules.parsing.masked_text import is_mask, masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity import Naming
from trodden_core.identity.words import words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.text import same
from trodden_core.v1 import tree_pb2

_ENTERING = ("", "type", "set", "choose")
_CHANGING = frozenset(
    {"add", "send", "increase", "decrease", "move", "edit", "update", "reply", "call"}
)
"""The commands that a field may carry out as well as a button."""
_OLD_VALUE = r" from .+?(?= to )|[从由].+?(?=[调改换升降提变])"
_WRITTEN = r"§|(?<![!-~])[-+]?[\w.]*[0-9@][!-~]*(?<![,;:])"
_NAME = r"(?<= )(?-i:[A-Z])[!-~]*(?<![,?])(?: (?!<filler|within>)[!-~]+)*|(?<=[^ -~]) ?[!-~][ -~]*"
_LAST_WORD = r"(?<= )[a-z][!-~]*$"
_BEFORE_A_COMPLEMENT = (
    r".*(?:\b(?:it|this|them|tick|to|as|for|with|under|into)(?: an?)? |[成为给到选] ?)"
)


def loose_values(step: StepContext, clause: ParsedClause, text: str) -> list[FieldValue]:
    """`text` is the clause's, or a part of it. Each entry is tied to its field."""
    text = pattern(_OLD_VALUE).sub("", text)
    naming = step.naming(replace(clause, text=text).whole, step.seen)
    if step.request.data or not _may_enter(step, clause, naming):
        return []
    if pattern("§ ?<then>").search(text):
        return []
    if chosen := _options(step, naming, text):
        return chosen
    for source in (_WRITTEN, _NAME, _LAST_WORD):
        values = [trim(each) for each in pattern(source).findall(text)]
        found = [e for each in values if (e := _typed(step, clause, naming, text, each))]
        if found or masks(text):
            return found if len(found) == 1 else []
    return []


def _may_enter(step: StepContext, clause: ParsedClause, naming: Naming) -> bool:
    """Not if it points, denies, commands something else, or says all of a button's label."""
    said, known = naming.clause, lexicon()
    if not (
        clause.verb in _ENTERING
        or fullmatch("(?:use|answer|tick an?) .+|[按把将].+|到 .+", clause.text)
    ):
        return False
    if said.means(frozenset({"not"})) or said.says("button", "link", "icon"):
        return False
    if pattern("<prohibition>").search(clause.text) or said.means(frozenset({"search"})):
        return False
    commands = said.verb.concepts & known.verbs if said.verb else frozenset()
    if said.means(known.trait("destructive")) or (commands and not commands & _CHANGING):
        return False
    if clause.verb or any(text_of(move.action) for move in step.history):
        return True
    taps = step.search(naming, lambda e: e.interactive and e.role not in INPUTS).best
    return not any(m.reading.name and not m.reading.words for m in taps)


def _options(step: StepContext, naming: Naming, text: str) -> list[FieldValue]:
    """The options of selects and radio groups that stand in the text, each with its control."""
    said = naming.clause
    offered = {name: own for name in _offered(step) if (own := said.tokens_of(name))}
    whole = {o: n for n, o in offered.items() if not any(o < other for other in offered.values())}
    found: dict[frozenset[int], FieldValue] = {}
    for own, name in sorted(whole.items(), key=lambda pair: -min(pair[0])):
        spelt = [each for each in masks(text) if same(step.masked.value(each), name)]
        written = pattern(rf"(?<![a-z0-9]){re.escape(next(iter(spelt), name))}").search(text)
        if written is None:
            continue
        clues = Clues(step, naming, name, frozenset().union(*whole) - own)
        match = clues.field(lambda e: bool(e.options))
        field = match.element if match else clues.radio()
        stands_alone = spelt or fullmatch(_BEFORE_A_COMPLEMENT, text[: written.start()])
        goes_on = any(max(own) + 1 in other for other in found)
        last = not any(word.span.start > max(own) for word in clues.words)
        follows = any(min(own) - 1 in other for other in whole)
        if field and (
            clues.named(field) >= SURE or ((stands_alone or follows) and (last or goes_on))
        ):
            value = step.masked.template(written[0])
            found[own] = FieldValue(field.label, value, said=True, element=field.id)
    is_clear = len({e.element for e in found.values()}) == len(found) == len(whole)
    return list(found.values()) if is_clear else []


def _offered(step: StepContext) -> Iterator[str]:
    for element in step.seen.elements:
        names = [element.label] if element.role == tree_pb2.ROLE_RADIO else element.options
        for name in (each for text in names for each in (text, unnumbered(text))):
            if not all(word.is_filler for word in words_in(name)):
                yield name


def _typed(
    step: StepContext, clause: ParsedClause, naming: Naming, text: str, written: str
) -> FieldValue | None:
    """The entry, if the other words name a field that these may be typed into."""
    template, value = step.masked.template(written), step.masked.value(written)
    entered = any(text_of(move.action) == template for move in step.history)
    is_shown = any(same(e.label, value) and not value.isdigit() for e in step.seen.elements)
    is_a_noun = not is_mask(written) and (
        all(word.is_grammar or word.concepts for word in words_in(value))
        or (fullmatch(rf".*<article> (?:[a-z]+ )?{re.escape(written)}", text) and value.islower())
    )
    if not entered and (is_a_noun or (is_shown and not (clause.verb or value.islower()))):
        return None
    clues = Clues(step, naming, value)
    match = clues.field(lambda element: not element.options)
    if match is None:
        return None
    return FieldValue(match.element.label, template, said=True, element=match.element.id)
