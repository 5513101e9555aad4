"""Ranks a screen's elements against a description, and gives the sure and the near matches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from operator import itemgetter

from planner_svc.rules.locating import layout
from planner_svc.rules.locating.row_titles import runs_on
from planner_svc.rules.locating.scoring import NEAR, SAYS_MORE, SURE, grade, text_score
from planner_svc.rules.locating.special_controls import VALUED, popconfirm_buttons
from planner_svc.rules.parsing.patterns import fullmatch
from planner_svc.rules.parsing.targets import Anchor, Reference
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.rows import Row, row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import nth
from trodden_core.lexicon.terms import is_han, significant, spelling
from trodden_core.text import contains, same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_MARGIN = 0.03
_LOOKALIKE = 0.06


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
    screen: Screen
    allowed: Callable[[Element], bool] = lambda _: True
    bias: Callable[[Element], float] = lambda _: 0.0
    opened: Sequence[Element] = ()
    """Controls whose menus are open: what they show belongs to their rows."""
    named: Callable[[Element], bool] = lambda _: True
    """Whether the words name the element as written. One that they do not is only a candidate."""

    def find(self, readings: Sequence[Reference]) -> SearchResult:
        results = [self._find(reference) for reference in readings]
        top = max((result.score for result in results), default=0.0)
        # Where the best fit is a look-alike, only an equal or a literal one may be meant instead.
        named = [SearchResult([m for m in f.best if self.named(m.element)]) for f in results]
        named = [
            result
            for result, reference in zip(named, readings, strict=True)
            if result.score > top - _LOOKALIKE or _is_literal(reference, result)
        ]
        best = max(named, key=lambda result: round(result.score, 2), default=SearchResult())
        chosen = {match.index for match in best.best}
        others = sorted((m for f in results for m in (*f.best, *f.near)), key=lambda m: m.score)
        near = {match.index: match for match in others if match.index not in chosen}
        return SearchResult(best.best, sorted(near.values(), key=lambda match: -match.score))

    @cached_property
    def _surroundings(self) -> list[str]:
        dialog = self.screen.dialog
        opened = [text for element in self.opened for text in (element.label, *element.row)]
        tabs = [e for e in self.screen.elements if e.role == tree_pb2.ROLE_TAB]
        open_tabs = [tab.label for tab in tabs if tab.state.selected]
        return [*self.screen.titles, *open_tabs, dialog.title, *dialog.lines[:4], *opened]

    @cached_property
    def _candidates(self) -> list[tuple[int, Element]]:
        return [(i, each) for i, each in enumerate(self.screen.elements) if self.allowed(each)]

    def _find(self, reference: Reference) -> SearchResult:
        sure, near = [], []
        for index, element in self._candidates:
            if (named := self._grade(reference, element)) >= NEAR:
                match = Match(index, element, named, named)
                placed = self._with_position(reference, match) if named >= SURE else None
                if placed:
                    sure.append(placed)
                else:
                    elsewhere = named >= SURE and bool(element.row)
                    near.append(replace(match, score=min(named, SURE), elsewhere=elsewhere))
        if reference.ordinal:
            best = self._counted(reference, sure)
        else:
            top = max((match.score for match in sure), default=0.0)
            best = _furthest([m for m in sure if m.score > top - _MARGIN], reference.places)
        best = sorted(best, key=lambda match: -match.score)
        chosen = {match.index: match for match in best}
        others = [match for match in sure if chosen.get(match.index) != match]
        return SearchResult(best, [*others, *near] if reference.name else [])

    def _grade(self, reference: Reference, element: Element) -> float:
        if reference.command and reference.anchors and element.row and not element.interactive:
            # A row's status may read "Open", and is no way to open it.
            return min(NEAR, grade(reference, element, self._surroundings))
        if reference.name:
            return grade(reference, element, self._surroundings) - reference.doubt
        said_where = reference.anchors or reference.places or reference.ordinal
        if reference.kind in VALUED or (said_where and reference.kind != "row"):
            return 0.75 * is_kind(element, reference.kind)
        return 0.0

    def _with_position(self, reference: Reference, match: Match) -> Match | None:
        """The match, scored also by its kind and place; None if they rule it out."""
        element = match.element
        score = match.grade + self.bias(element) + _prominence(element, reference.kind)
        risky = element.role not in INPUTS and lexicon().commits(meaning(element))
        for anchor in reference.anchors:
            fit = self._anchored(anchor, element)
            if not fit and (anchor.firm or self._excludes(anchor, reference, element, risky)):
                return None
            score += 0.2 * fit - 0.1
        lacks_dialog = "dialog" in reference.places and not self.screen.HasField("dialog")
        if lacks_dialog and risky and element not in self._popconfirm:
            return None
        if layout.towards(element, reference.places) < 0.45 and not element.offscreen:
            if not reference.name:
                return None
            score -= 0.1
        positional = any(anchor.ordinal for anchor in reference.anchors)
        return replace(match, score=score, positional=positional)

    @cached_property
    def _popconfirm(self) -> Sequence[Element]:
        return popconfirm_buttons(self.screen)

    def _excludes(
        self, anchor: Anchor, reference: Reference, element: Element, risky: bool
    ) -> bool:
        """Whether a loosely mentioned thing, not found with the element, speaks against it."""
        if not significant(lexicon().terms(anchor.text)):
            return False
        if not reference.name or lexicon().destructive(meaning(element)):
            return True
        in_row = any(text != element.label for text in element.row)
        elsewhere = in_row and any(layout.other_row(element, e) for e, _ in self._showing(anchor))
        if (risky and in_row) or elsewhere:
            return True
        if element.role in INPUTS:
            return self.is_only_a_row(anchor.text)
        # The last row's Edit is not "Edit for Fern" once Fern is gone.
        serves_a_row = in_row and element.interactive and element.label not in element.row
        if anchor.text == anchor.text.lower():
            return serves_a_row and is_han(anchor.text)
        # "Export as PDF" is not Export CSV.
        says_another = reference.command and text_score(element.label, reference.name) == SAYS_MORE
        return risky or serves_a_row or says_another or element.role == tree_pb2.ROLE_RADIO

    def is_only_a_row(self, name: str) -> bool:
        """Whether it is an entry of a list, which no form on the screen is about."""
        showing = [other for other, _ in self._showing(Anchor(name))]
        entries = [e for e in showing if e.row and not e.navigation and e.role not in INPUTS]
        return len(entries) == len(showing) and any(same(e.row[0], name) for e in entries)

    def _anchored(self, anchor: Anchor, element: Element) -> float:
        """How well the element goes with the anchor."""
        if anchor.ordinal:
            rows = self._nth_rows(anchor.ordinal)
            return float(any(row_of(e) in rows for e in (element, *self.opened)))
        destructive = lexicon().destructive(meaning(element))
        named = anchor.quoted or anchor.text != anchor.text.lower()
        least = 0.9 if named and destructive else 0.1
        text = max(element.row, key=lambda text: text_score(text, anchor.text), default="")
        fit = text_score(text, anchor.text) if text else 0.0
        if anchor.quoted and 0 < fit < 0.9 and runs_on(text, anchor.text):
            return 0.0
        if fit >= least:
            return fit if text == element.row[0] else 0.8 * fit
        if any(layout.other_row(element, opener) for opener in self.opened):
            return 0.0
        own = [element.label, *element.aliases, element.section]
        fits = [text_score(text, anchor.text) for text in own if text]
        if anchor.relation != "beside" or self.opened:
            fits += [
                0.55 * bool(text_score(text, anchor.text)) for text in self._surroundings if text
            ]
        showing = layout.around(element, self._showing(anchor), itemgetter(0))
        fits += [
            (0.6 if anchor.relation == "within" else 0.9)
            * fit
            * layout.closeness(element, other, anchor.relation, self.screen)
            for other, fit in showing
            if other is not element and fit >= least
            if not (destructive and layout.other_row(element, other))
        ]
        if anchor.relation == "within" and not element.row and showing:
            fits.append(0.05 * (not any(other.list for other, _ in showing)))
        return max([0.0, *fits])

    @cached_property
    def _nth_rows(self) -> Callable[[int], set[Row]]:
        return cache(partial(layout.nth_rows, self.screen))

    @cached_property
    def _showing_text(self) -> dict[str, list[tuple[Element, float]]]:
        return {}

    def _showing(self, anchor: Anchor) -> list[tuple[Element, float]]:
        """The elements that show the anchor's text, from the top."""
        if anchor.text not in self._showing_text:
            fits = [
                (element, max(text_score(text, anchor.text) for text in _texts(element)))
                for element in sorted(self.screen.elements, key=lambda element: element.y)
            ]
            self._showing_text[anchor.text] = [(element, fit) for element, fit in fits if fit]
        return self._showing_text[anchor.text]

    def _counted(self, reference: Reference, sure: list[Match]) -> list[Match]:
        """The one that an ordinal picks: among namesakes, or else among a list's rows."""
        placed = [m for m in sure if layout.towards(m.element, reference.places) >= 0.45]
        top = max((match.score for match in placed), default=0.0)
        pool = [match for match in placed if match.score > top - 0.1]
        name = reference.name
        titled = any(text_score(title, name) >= 0.9 for title in self.screen.titles)
        listed = not name or fullmatch("<listed|row>", name.removesuffix("s")) or titled
        if (listed and reference.kind in ("", "row")) or (reference.kind == "row" and not pool):
            pool = self._rows()
        elif len(pool) < 2 and (in_rows := [m for m in placed if m.element.list]):
            pool = in_rows
        distinct: list[Match] = []
        for match in pool:
            nearest = distinct[-layout.REACH :]
            if not any(_parts_of_one(match.element, kept.element) for kept in nearest):
                distinct.append(match)
        return [
            replace(distinct[at], score=max(top, 0.9), positional=True)
            for at in nth(range(len(distinct)), reference.ordinal)
        ]

    def _rows(self) -> list[Match]:
        """What a tap on each row of the main list would touch."""
        number = layout.main_list(self.screen)
        leads: dict[int, Match] = {}
        for index, element in enumerate(self.screen.elements):
            if number and element.list == number and self.allowed(element):
                lead = Match(index, element, _leads_row(element), 0.9)
                if element.item not in leads or lead.score > leads[element.item].score:
                    leads[element.item] = lead
        tappable = [lead for lead in leads.values() if lead.element.interactive]
        usable = [lead for lead in tappable or leads.values() if lead.score > 0]
        return usable if len(usable) == len(tappable or leads) else []


def _is_literal(reference: Reference, result: SearchResult) -> bool:
    names = (name for match in result.best for name in _texts(match.element))
    plain = not (reference.anchors or reference.doubt)
    return plain and spelling(reference.name) in map(spelling, filter(None, names))


def _prominence(element: Element, kind: str) -> float:
    score = 0.0 if element.interactive or kind == "caption" else -0.2
    if element.role == tree_pb2.ROLE_HEADING and not element.interactive and kind != "caption":
        score -= 0.1
    if kind == "search_field":
        return score + (0.3 if element.role == tree_pb2.ROLE_FIELD else 0.15)
    if kind and is_kind(element, kind):
        return score + (0.15 if kind in VALUED else 0.06)
    return score - (0.1 if kind in VALUED else 0.0)


def _leads_row(element: Element) -> float:
    if element.role in (*TOGGLES, *INPUTS):
        return 0.1
    names_it = bool(element.row) and contains(element.label, element.row[0])
    if lexicon().commits(meaning(element)) and not names_it:
        return 0.0
    return 0.2 + element.interactive + 0.5 * names_it + 0.2 * bool(element.label)


def _texts(element: Element) -> list[str]:
    return [element.label, element.value, *element.aliases[:6]]


def _parts_of_one(one: Element, other: Element) -> bool:
    unlike = (one.role, one.label) != (other.role, other.label)
    return layout.nested(one, other) or (layout.same_row(one, other) and unlike)


def _furthest(matches: list[Match], places: frozenset[str]) -> list[Match]:
    if len(matches) < 2 or not places - {"dialog"}:
        return matches
    reach = max(layout.towards(match.element, places) for match in matches)
    return [match for match in matches if layout.towards(match.element, places) > reach - 0.02]


def _equivalent(one: Element, other: Element) -> bool:
    """Whether it makes no difference which of the two is tapped."""
    if one.link and not one.link.startswith("javascript:") and not one.link.endswith("#"):
        return one.link == other.link
    if one.input_type == other.input_type == "submit" and one.form == other.form != 0:
        return same(one.label, other.label) and (one.key, one.row) == (other.key, other.row)
    return layout.nested(one, other)


def _preference(match: Match) -> tuple[bool, bool, float]:
    return match.element.state.disabled, match.element.offscreen, -match.score
