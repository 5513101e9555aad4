"""Ranks a screen's elements against a clause, and gives the sure and the near matches.

`Naming` reads the clause for each element, as the executor's policy will. Here the readings are
compared: the best leaves the fewest of the clause's words unaccounted for.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from planner_svc.rules.locating import layout
from planner_svc.rules.locating.description import Description
from planner_svc.rules.locating.scoring import LITERAL, NEAR, SURE, grade
from planner_svc.rules.locating.special_controls import VALUED
from planner_svc.rules.locating.whereabouts import Whereabouts
from trodden_core.datamodel.roles import FORM_CONTROLS, TOGGLES
from trodden_core.identity import Naming
from trodden_core.identity.controls import is_entry, may_change_data, meaning
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.labels import Fit, Reading
from trodden_core.identity.rows import row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import nth
from trodden_core.text import contains, same
from trodden_core.text.written_dates import moments
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

_UNREAD = Reading("", Fit(), frozenset(), ())
_MARGIN = 0.03
_MOST_EXAMINED = 60
_BY_ITS_KIND, _BY_ITS_ROW = 0.85, 0.87


@dataclass(frozen=True)
class Match:
    index: int
    element: Element
    score: float
    grade: float
    """How well the name alone fits."""
    positional: bool = False
    elsewhere: bool = False
    """Its name fits, but it lies in another row than the one described."""
    guess: bool = False
    reading: Reading = _UNREAD


@dataclass(frozen=True)
class SearchResult:
    best: Sequence[Match] = ()
    """Those that surely fit, all equally well."""
    near: Sequence[Match] = ()

    @property
    def one(self) -> Match | None:
        """The target, unless there is none or there are several that do different things."""
        alike = all(_equivalent(self.best[0].element, other.element) for other in self.best[1:])
        return min(self.best, key=_preference) if self.best and alike else None

    @property
    def score(self) -> float:
        return self.best[0].score if self.best else 0.0


@dataclass(frozen=True)
class Search:
    naming: Naming
    allowed: Callable[[Element], bool] = lambda _: True
    bias: Callable[[Element], float] = lambda _: 0.0
    named: Callable[[Element], bool] | None = None
    """Stands in for the policy's test of names."""
    for_a_value: bool = False
    """The clause describes a field to be filled in."""

    @cached_property
    def result(self) -> SearchResult:
        elements = enumerate(self.naming.found.rows.elements)
        matches = [
            m for at, each in elements if self.allowed(each) and (m := self._match(at, each))
        ]
        matches.sort(key=lambda match: -match.score)
        sure = [
            m
            for m in matches
            if m.grade >= SURE and m.score > -0.5 and self._said.is_about(m.element, m.reading)
        ]
        if cells := self._cells() or self._dates():
            sure = cells
        elif self._said.ordinal and (counted := self._counted(sure)) is not None:
            sure = counted
        best: list[Match] = []
        for match in sure[:_MOST_EXAMINED]:
            if best and match.score <= best[0].score - _MARGIN:
                break
            if accepted := self._accepted(match):
                best.append(accepted)
        best = self._furthest(best)
        chosen = {match.index for match in best}
        near = (m for m in matches if m.index not in chosen and m.reading.label.said)
        others = [replace(m, elsewhere=m.grade >= SURE and bool(m.element.row)) for m in near]
        return SearchResult(best, others)

    @cached_property
    def _said(self) -> Description:
        return Description(self.naming.found, self.for_a_value)

    @cached_property
    def _where(self) -> Whereabouts:
        return Whereabouts(self.naming.found)

    def _match(self, index: int, element: Element) -> Match | None:
        naming, clause, said = self.naming, self.naming.clause, self._said
        unnamed = _BY_ITS_KIND * said.is_of_its_kind(element) or _BY_ITS_ROW * said.is_its_row(
            element
        )
        if not (unnamed or naming.found.has_a_name_of(element)):
            return None
        read = naming.field_readings if self.for_a_value else naming.readings
        matches = []
        for reading in read(element):
            # "The hamburger menu" says one thing twice.
            words = [
                w
                for w in reading.words
                if clause.is_name(w) or not any(map(w.same, reading.label.said))
            ]
            if not self.for_a_value:  # Nor does "again" make another control of it.
                words = [w for w in words if clause.is_name(w) or w.text not in ("again", "再次")]
            if words != reading.words:
                reading = replace(reading, words=words)
            named = grade(clause, reading, element)
            named *= said.weight(element, reading) if named > NEAR else 1
            if unnamed > named:
                tokens = frozenset() if named < SURE else reading.label.tokens
                words = naming.found.unstruck(
                    reading.row | naming.found.kind_nouns(reading.row, element)
                )
                named, reading = (
                    unnamed,
                    Reading("", Fit(tokens), reading.row, said.beyond_kind(words)),
                )
            if named >= NEAR:
                score = named - self._where.price(element, reading) + self.bias(element)
                score += _prominence(element, said.kind(reading))
                matches.append(Match(index, element, score, named, reading=reading))
        return max(matches, key=lambda match: match.score, default=None)

    def _accepted(self, match: Match) -> Match | None:
        naming, element = self.naming, match.element
        if self.named:
            objects = not self.named(element)
        else:
            objects = bool(
                naming.wrong_field(element, "") if self.for_a_value else naming.objection(element)
            )
        left = naming.found.unexplained(list(match.reading.words), element)
        if objects or not self._said.may_leave(left, element, match.reading):
            return None
        referred = any(row_of(element) in rows for rows in naming.found.referred_rows.values())
        unnamed = not (match.reading.name or match.reading.row or match.positional)
        # In "the files of Fern", a link to Fern beside it does not make these files Fern's.
        own = " ; ".join([*element.row, *naming.found.headings(element), *naming.found.titles])
        quoted = (word for word in match.reading.words if naming.clause.is_quoted(word))
        anchored = any(place.relation != "within" for place in naming.found.places)
        owned = not anchored and any(not contains(own, word.text) for word in quoted)
        doubted = bool(left) or referred or unnamed or owned
        return replace(match, guess=match.grade < LITERAL or doubted)

    def _furthest(self, matches: list[Match]) -> list[Match]:
        reach = [layout.towards(m.element, self._where.sides(m.reading)) for m in matches]
        return [m for m, own in zip(matches, reach, strict=True) if own > max(reach) - 0.02]

    def _cells(self) -> list[Match]:
        """What a column holds in the row that is named or counted to: "the name of user 7"."""
        found, ordinal = self.naming.found, self._said.ordinal
        column = None if self.for_a_value else self._said.column
        if column is None or not (ordinal or found.named_rows):
            return []
        counted = layout.nth_rows(found.rows, ordinal) if ordinal else set()
        held = [
            Match(index, each, 1.0, 1.0, bool(ordinal), reading=replace(_UNREAD, name=column))
            for index, each in enumerate(found.screen.elements)
            if each.list and self.allowed(each) and not may_change_data(each)
            if (row_of(each) in counted if ordinal else found.of_row(each))
            if any(same(title, column) for title in found.headings(each)[:1])
        ]
        return [match for match in held if match.element.interactive] or held

    def _dates(self) -> list[Match]:
        """A date needs no column to be told: "the date of the Fern entry"."""
        found, clause = self.naming.found, self.naming.clause
        asked = clause.tokens_of("the date of") or clause.tokens_of("的日期")
        return [
            Match(index, each, 1.0, 1.0, reading=replace(_UNREAD, name=each.label))
            for index, each in enumerate(found.screen.elements if asked else ())
            if each.row and self.allowed(each) and not self.for_a_value
            if found.of_row(each) and moments(each.label)
        ]

    def _counted(self, sure: list[Match]) -> list[Match] | None:
        """The one that the ordinal picks, among namesakes or rows. None if it is part of a name."""
        said = self._said
        if any(said.has_the_ordinal(match.reading) for match in sure):
            return [match for match in sure if said.has_the_ordinal(match.reading)]
        named = [match for match in sure if not said.only_counts(match.reading)]
        twins = Counter(
            m.element.role
            for m in sure
            if m.grade == 1
            and not m.element.navigation
            and m.element.interactive
            and not self.naming.found.is_header(m.element)
        )
        of_rows = said.counts_rows and bool(named or max(twins.values(), default=0) < 2)
        pool = [m for m in (named if of_rows else sure) if m.score > 0]
        sides = [m for m in pool if layout.towards(m.element, self._where.sides(m.reading)) >= 0.45]
        pool = sorted((m for m in sides if m.score > sides[0].score - 0.1), key=lambda m: m.index)
        if of_rows and not pool and said.names_only_a_row:
            pool = self._row_leads()
        elif of_rows and (all if said.counts_its_head else any)(m.element.list for m in pool):
            rows = layout.nth_rows(self.naming.found.rows, said.ordinal)
            return [replace(m, positional=True) for m in pool if row_of(m.element) in rows]
        elif of_rows and self.naming.found.tapped:
            return pool  # In the menu of the row that was counted to.
        distinct: list[Match] = []
        for match in pool:
            if not any(_are_one(match.element, kept.element) for kept in distinct[-layout.REACH :]):
                distinct.append(match)
        return [
            replace(distinct[at], positional=True) for at in nth(range(len(distinct)), said.ordinal)
        ]

    def _row_leads(self) -> list[Match]:
        """What a tap on each row of the main list would touch."""
        leads: dict[int, Match] = {}
        for index, element in enumerate(self.naming.found.screen.elements):
            if element.list and element.list == self._where.main_list and self.allowed(element):
                lead = Match(index, element, _leads_row(element), 0.9)
                if element.item not in leads or lead.score > leads[element.item].score:
                    leads[element.item] = lead
        tappable = [lead for lead in leads.values() if lead.element.interactive]
        usable = [lead for lead in tappable or leads.values() if lead.score > 0]
        return usable if len(usable) == len(tappable or leads) else []


def _prominence(element: Element, kind: str) -> float:
    score = 0.0 if element.interactive or kind == "caption" else -0.2
    if element.role == tree_pb2.ROLE_HEADING and not element.interactive and kind != "caption":
        score -= 0.1
    if kind == "search_field":
        return score + (0.3 if element.role == tree_pb2.ROLE_FIELD else 0.1)
    if kind and is_kind(element, kind):
        score -= 0.02 * (kind == "field" and element.role == tree_pb2.ROLE_SELECT)
        return score + (0.15 if kind in VALUED else 0.06)
    return score - (0.1 if kind in VALUED else 0.0)


def _leads_row(element: Element) -> float:
    if element.role in FORM_CONTROLS:
        return 0.1 if element.role in TOGGLES else 0.05
    names_it = bool(element.row) and contains(element.label, element.row[0])
    if lexicon().commits(meaning(element)) and not names_it:
        return 0.0
    return 0.2 + element.interactive + 0.5 * names_it + 0.2 * is_entry(element)


def _are_one(one: Element, other: Element) -> bool:
    unlike = (one.role, one.label) != (other.role, other.label)
    return layout.nested(one, other) or (layout.same_row(one, other) and unlike)


def _equivalent(one: Element, other: Element) -> bool:
    """Whether it makes no difference which of the two is tapped."""
    if one.link and not one.link.startswith("javascript:") and not one.link.endswith("#"):
        return one.link == other.link
    if one.input_type == other.input_type == "submit" and one.form == other.form != 0:
        return same(one.label, other.label) and (one.key, one.row) == (other.key, other.row)
    # A toolbar's button may be offered again in a list of tools, with its tooltip beside it.
    told_alike = one.aliases and (one.label, one.aliases) == (other.label, other.aliases)
    rows = {*one.row, *other.row}
    if told_alike and rows and rows <= {one.label, *one.aliases} and not (one.list and other.list):
        return True
    return layout.nested(one, other)


def _preference(match: Match) -> tuple[bool, bool, float]:
    return match.element.state.disabled, match.element.offscreen, -match.score
