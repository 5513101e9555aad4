"""Finds the field that loose words mean, by its names, the text around it, its type and options.

Words that fit nothing are commentary, unless they bind: a name, a limit, another kind of value.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import SURE
from planner_svc.rules.locating.search import Match
from planner_svc.rules.locating.special_controls import option
from trodden_core.datamodel.roles import HOLD_A_VALUE, INPUTS
from trodden_core.identity import Clause, Naming
from trodden_core.identity.field_naming import ASIDES
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.words import KINDS, RELATIONS, VERBS, Word, words_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han, units
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import same
from trodden_core.text.written_dates import is_day
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

SEARCHING = frozenset({"search", "keyword", "filter"})
_BY_TOPIC, _BY_TYPE, _BY_OPTION, _MARGIN = 0.75, 0.6, 0.6, 0.04
_OF_A_TYPE = {
    "multiline": {"topic_body", "topic_description", "topic_comment"},
    "password": {"topic_secret"},
    "email": {"topic_email"},
    "url": {"topic_url"},
    "date": {"topic_date"},
    "datetime-local": {"topic_date", "topic_time"},
    "time": {"topic_time"},
}
_HEADLINE = {"topic_title", "topic_name"}
_LONGEST_TOPIC = 4


@dataclass(frozen=True)
class Clues:
    step: StepContext
    naming: Naming
    """The words, which may hold the value."""
    value: str
    others: frozenset[int] = frozenset()
    """The tokens of the clause's other values."""

    def field(
        self,
        free: Callable[[Element], bool] = lambda _: True,
        bias: Callable[[Element], float] = lambda _: 0.0,
    ) -> Match | None:
        """The one that fits best by far. None if the words fit one that cannot take the value."""
        fitting = [
            Match(at, each, score + bias(each), SURE, guess=True)
            for at, each in enumerate(self._elements)
            if each.role in HOLD_A_VALUE and self.step.usable(each)
            if (score := self._score(each)) >= SURE
        ]
        able = [m for m in fitting if free(m.element) and self.takes(m.element)]
        best = max(able, key=lambda match: match.score, default=None)
        if best is None or sum(m.score > best.score - _MARGIN for m in able) > 1:
            return None
        # A filter's label may be that of its operator, beside the field that takes the value.
        apart = (m.element for m in fitting if not layout.level(m.element, best.element))
        if any(self.named(e) > self.named(best.element) + _MARGIN for e in apart if free(e)):
            return None
        return None if self._binds(best.element) else best

    def radio(self) -> Element | None:
        """The one radio button that says the value."""
        radios = (each for each in self._elements if each.role == tree_pb2.ROLE_RADIO)
        found = [each for each in radios if same(each.label, self.value)]
        return found[0] if len(found) == 1 and not self._binds(found[0]) else None

    def named(self, field: Element) -> float:
        """How well the words alone fit it, up to about 1."""
        said = (weight * self._fit(name) for name, weight in self._names(field))
        typed = bool(self._topics and self._topics & self._of_its_type(field))
        return max(_BY_TYPE * typed, *said)

    def takes(self, field: Element) -> bool:
        value, kind = self.value, field.input_type
        if field.options and field.role == tree_pb2.ROLE_SELECT:
            return bool(option(field, value))
        if is_kind(field, "search_field") and not self.naming.clause.means(SEARCHING):
            return False
        if "${" in value or not value:
            return kind == "password" or not value or self.named(field) > _BY_TOPIC
        if kind == "number" or field.role == tree_pb2.ROLE_SLIDER:
            return bool(re.fullmatch(r"[-+]?[\d.,]+", value))
        return is_day(value) if kind == "date" else kind != "file"

    @cached_property
    def words(self) -> list[Word]:
        """Those that may say which field is meant."""
        clause = self.naming.clause
        struck = clause.tokens_of(self.value) | self.others
        return [
            word
            for word in _nouns(clause.tokens, clause.words)
            if struck.isdisjoint(word.span) and not _only_acts(clause, word)
            if topics(word) or not word.lists & KINDS
        ]

    @cached_property
    def _topics(self) -> set[str]:
        return {topic for word in self.words for topic in topics(word)}

    @property
    def _elements(self) -> Sequence[Element]:
        return self.naming.found.screen.elements

    def _score(self, field: Element) -> float:
        return self.named(field) + _BY_OPTION * bool(self.value and option(field, self.value))

    def _names(self, field: Element) -> Iterator[tuple[str, float]]:
        yield field.label, 1.0
        yield from ((alias, 0.93) for alias in field.aliases[:3])
        if field.key:
            yield " ".join(term.text for term in lexicon().terms(field.key)), 0.85
        if not field.label or field.state.has_popup:
            yield self._caption(field), 0.95
        if not field.section:
            return
        alike = self._groups.get((field.section, field.form), [])
        heads = alike[:1] == [field]
        # Of a group's nameless lines, the first that is still empty is the one to fill.
        blank = (e for e in alike if e.role == tree_pb2.ROLE_FIELD and not e.value)
        is_next = next(blank, None) == field and not any(each.label for each in alike)
        if is_next or (heads and (len(alike) == 1 or topics_in(field.label) & _HEADLINE)):
            yield field.section, 0.8

    @cached_property
    def _inputs(self) -> list[Element]:
        return [each for each in self._elements if each.role in INPUTS]

    @cached_property
    def _groups(self) -> dict[tuple[str, int], list[Element]]:
        """The inputs by their section and form."""
        groups: dict[tuple[str, int], list[Element]] = {}
        for each in self._inputs:
            groups.setdefault((each.section, each.form), []).append(each)
        return groups

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {each.id: at for at, each in reversed(list(enumerate(self._elements)))}

    def _caption(self, field: Element) -> str:
        """The last text before it, if that is on its line or just above."""
        at = self._positions[field.id]
        before = next((e for e in reversed(self._elements[max(0, at - 2) : at]) if e.label), None)
        if before is None or before.role == tree_pb2.ROLE_FIELD:
            return ""
        screen = self.step.screen
        titles = (screen.dialog.title, *(screen.titles if field.label else ()))
        if before.label in titles and len(self._inputs) > 1:
            return ""
        across, down = layout.gap(before, field)
        above = (
            not (across or before.interactive) and down < before.bounds.bottom - before.bounds.top
        )
        return before.label if above or layout.level(before, field) else ""

    def _of_its_type(self, field: Element) -> set[str]:
        """An editor's nameless first line, over its text, is its title."""
        if field.label or field.input_type not in ("", "text") or field.list:
            return _OF_A_TYPE.get(field.input_type, set())
        alike = [e for e in self._inputs if e.form == field.form and not e.list]
        heads = alike[:1] == [field] and any(e.input_type == "multiline" for e in alike)
        return _HEADLINE if heads else set()

    def _fit(self, name: str) -> float:
        """A name's last word says what it is: a "content type" is no content."""
        own, best = _name_words(name), 0.0
        short = own[:-1] if own and "any_value" in own[-1].lists else []
        for words, weight in ((own, 1.0), (short, 0.95)):
            said = [max((_likeness(w, each) for each in self.words), default=0.0) for w in words]
            count = sum(map(bool, said))
            lone = count == 1 < len(words) and is_han(words[-1].text) and len(words[-1].text) == 1
            vague = count < len(words) and "any_value" in words[-1].lists and said[-1] < 0.9
            if said and said[-1] and not (lone or vague):
                share = 0.75 + 0.25 * count / len(said) + 0.05 * (count - 1)
                best = max(best, weight * share * min(filter(None, said)))
        return best

    def _binds(self, field: Element) -> bool:
        """Whether the words say something that this field is not."""
        found, clause, known = self.naming.found, self.naming.clause, lexicon()
        own = [w for name, _ in self._names(field) for w in _name_words(name, whole=True)]
        left = [
            word
            for word in self.words
            if not any(_likeness(word, each) for each in own)
            if not topics(word) & self._of_its_type(field)
        ]
        again = clause.says("retype") or clause.means(frozenset({"again"}))
        if again and sum(self.named(e) >= SURE for e in self._inputs) > 1:
            return True
        if _limits(left) or _limits(_name_words(field.label)) - _limits(self.words):
            return True
        names = [word for word in left if clause.is_name(word)]
        rows = (span for span, of in found.named_rows.items() if any(map(found.is_record, of)))
        others = {at for span in rows for at in span} - found.of_row(field)
        if any(w.span.start in others and not same(w.text, field.value) for w in names):
            return True
        if any("then" in word.lists for word in clause.plain[1:]) and left:
            return True
        if found.unexplained(names, field) or self.naming.wrong_field(field, self.value):
            return True
        kinds = [w for w in left if w.concepts & known.trait("datum") - SEARCHING - {"time"}]
        kinds += [w for w in left if topics(w) - {"topic_time"} and not w.lists & VERBS]
        return self.named(field) <= _BY_TOPIC and bool(found.unexplained(kinds, field))


def topics(word: Word) -> set[str]:
    return {name for name in word.lists if name.startswith("topic_")}


def topics_in(name: str) -> set[str]:
    return {topic for word in _name_words(name) for topic in topics(word)}


def _likeness(one: Word, other: Word) -> float:
    if one.same(other) or one.stem == other.stem:
        return 1.0
    if not topics(one) & topics(other):
        return 0.0
    return _BY_TOPIC if one.text.isascii() == other.text.isascii() else 0.9


def _limits(words: Sequence[Word]) -> set[str]:
    """Those that make another field of the one that they stand beside."""
    others = lexicon().trait("distinguishes") - {"all", "again"}
    return {min(w.concepts & others or {w.text[:3]}) for w in words if _is_a_limit(w, others)}


def _is_a_limit(word: Word, concepts: frozenset[str]) -> bool:
    return bool("limiting" in word.lists or word.concepts & concepts)


def _only_acts(clause: Clause, word: Word) -> bool:
    """The verb of "Type 3" names no field. That of "Name it Fern" does."""
    acts = word.span.start in clause.verb_tokens and word.lists & VERBS
    return bool(acts) and not topics(word) - {"topic_type"}


def _name_words(name: str, *, whole: bool = False) -> list[Word]:
    """Up to any remark, as in "Notes (optional)", and without a prompt such as "Enter your"."""
    tokens = tokenize(name[:200])
    ends = (at for at, token in enumerate(tokens) if at and token in ASIDES and not whole)
    tokens = tokens[: next(ends, None)]
    words = _nouns(tokens, words_of(tokens))
    if len(words) > 1 and "field" in words[-1].lists:
        words.pop()
    prompts = len(words) > 1 and words[0].lists & {"type", "choose"}
    return words[1:] if prompts else words


def _nouns(tokens: Sequence[str], words: Sequence[Word]) -> list[Word]:
    """The longest phrase of a topic is one word. Filler and prepositions go."""
    found, at = [], 0
    while at < len(words):
        for size in range(min(_LONGEST_TOPIC, len(words) - at), 0, -1):
            span = range(words[at].span.start, words[at + size - 1].span.stop)
            parts = units(" ".join(tokens[span.start : span.stop]))
            lists = frozenset(lexicon().lists_with(parts))
            phrase = Word("".join(parts), span, frozenset(), lists, False)
            if topics(phrase):
                break
        word = words[at]
        own = word._replace(lists=word.lists - topics(word) | topics(phrase))
        if topics(phrase) or not (word.is_filler or word.lists & RELATIONS):
            found.append(phrase if size > 1 else own)
        at += size
    return found
