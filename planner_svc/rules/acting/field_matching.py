"""Decides which field each of a step's values belongs in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import SURE, text_score
from planner_svc.rules.locating.search import Match, SearchResult
from planner_svc.rules.locating.special_controls import caption_of_select
from planner_svc.rules.parsing.field_values import FieldValue
from planner_svc.rules.parsing.patterns import fullmatch
from planner_svc.rules.parsing.targets import Anchor, Reference, readings
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.identity.kinds import is_kind
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
from trodden_core.text import normalize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

_SEARCHING = frozenset({"search", "keyword", "filter"})
_ANY_WORDS = _SEARCHING | {"name", "title"}
"""Kinds of value that a lone field may take whatever it is called."""


def as_boolean(value: str) -> bool | None:
    if fullmatch("<affirmative>", value):
        return True
    return False if fullmatch("<negative>", value) else None


@dataclass(frozen=True)
class Fields:
    step: StepContext
    words: str
    taken: Sequence[Element]
    """Fields that already have a value of this step."""

    def assign(self, entries: Sequence[FieldValue]) -> dict[int, Match]:
        """A field for as many entries as possible, by index, the surest pair first."""
        assigned: dict[int, Match] = {}
        fields, waiting = self, dict(enumerate(entries))
        while found := {at: m for at, e in waiting.items() if (m := fields.find(e).one)}:
            surest = max(found, key=lambda at: found[at].score)
            assigned[surest] = found[surest]
            del waiting[surest]
            fields = replace(fields, taken=[*fields.taken, found[surest].element])
        for at, entry in waiting.items() if len(waiting) == 1 else ():
            if only := fields._identity(entry) or fields._only_one(entry):
                assigned[at] = only
        return assigned

    def described(self, entry: FieldValue) -> list[Reference]:
        found = readings(self.step.masked, entry.field) if entry.field else []
        # A data key is set aside like a quotation, but says what a field means, not what it shows.
        return [r if entry.said else replace(r, quoted=False) for r in found]

    def find(self, entry: FieldValue) -> SearchResult:
        value, described = self.step.masked.fill(entry.value), self.described(entry)
        roles = INPUTS if as_boolean(value) is None else (*INPUTS, *TOGGLES)
        begun = self.taken or [e for e in self.step.screen.elements if e.state.focused and e.value]
        form = begun[-1].form if begun else None
        search = self.step.search(
            lambda e: e.role in roles and self._is_free(e),
            lambda e: 0.04 * (e.form == form) + 0.01 * e.state.focused,
        )
        result = search.find(described)
        if not result.one and search.is_only_a_row(self.step.masked.value(entry.field)):
            return result
        if not result.one and entry.also and not any(r.kind and r.name for r in described):
            also = search.find(readings(self.step.masked, entry.also))
            result = also if also.one else result
        if result.best or not described:
            return result
        searches = entry.field == "search" or any(r.kind == "search_field" for r in described)
        found = (
            (self._before_search_button() if searches else self._choice(value, described))
            or self._by_caption(described)
            or self._drawn_select(described)
        )
        return SearchResult([found]) if found else result

    def _is_free(self, element: Element) -> bool:
        return all(element.id != other.id for other in self.taken)

    def _before_search_button(self) -> Match | None:
        """A field that says only what to look for is a search field by the button beside it."""
        buttons = self.step.controls(lambda e: e.role == tree_pb2.ROLE_BUTTON)
        buttons = [m for m in buttons if lexicon().same_meaning(meaning(m.element), "search")]
        found = [
            field
            for field in self._text_fields()
            for button in (match.element for match in buttons[:2])
            if field.element.form == button.form or not button.form
            if layout.level(field.element, button) and field.element.x < button.x
        ]
        return replace(found[0], score=SURE) if len(found) == 1 else None

    def _choice(self, value: str, described: Sequence[Reference]) -> Match | None:
        """One of a group of radio buttons or chips, under a caption that the entry names."""
        names = [reference.name for reference in described if reference.name]
        captions = [Anchor(name, side, firm=True) for name in names for side in ("below", "beside")]
        search = self.step.search(
            lambda e: (
                e.interactive
                and e.role not in INPUTS
                and bool(text_score(e.label, value))
                # A table's switch may be named after a cell, under the column's heading.
                and e.role != tree_pb2.ROLE_SWITCH
                and not (e.navigation or lexicon().commits(e.label))
            )
        )
        chosen = search.find([Reference(value, quoted=True, anchors=(c,)) for c in captions]).one
        return chosen if chosen and chosen.grade > 0.85 else None

    def _by_caption(self, described: Sequence[Reference]) -> Match | None:
        """A field that does not itself say what it is for, close to a text that does."""
        said = {name for r in described for name in (r.name, *(a.text for a in r.anchors))}
        names = [name for name in said if significant(lexicon().terms(name))]
        fields = self.step.controls(lambda element: element.role in INPUTS)
        in_use = {normalize(field.element.label) for field in fields}
        fields.sort(key=lambda field: field.element.y)
        found = [
            _nearest(caption, layout.around(caption, fields, lambda field: field.element))
            for caption in self.step.screen.elements
            if not caption.interactive and normalize(caption.label.rstrip(":：")) not in in_use
            if any(text_score(caption.label, name) for name in names)
        ]
        nearest = {field.index for field in found if field}
        vague = [f for f in fields if f.index in nearest and not _kinds_taken(f.element)]
        free = [replace(field, score=SURE) for field in vague if self._is_free(field.element)]
        return free[0] if len(free) == 1 else None

    def _drawn_select(self, described: Sequence[Reference]) -> Match | None:
        screen, names = self.step.screen, [r.name for r in described if r.name]
        after_labels = {
            element.id
            for label, element in pairwise(screen.elements)
            if label.role == tree_pb2.ROLE_LABEL
            if any(text_score(label.label, name) >= 0.9 for name in names)
        }
        found = self.step.controls(lambda e: e.id in after_labels and caption_of_select(e, screen))
        return replace(found[0], score=SURE) if len(found) == 1 else None

    def _text_fields(self) -> list[Match]:
        return self.step.controls(
            lambda e: e.role == tree_pb2.ROLE_FIELD and self._is_free(e) and not e.state.read_only
        )

    def _identity(self, entry: FieldValue) -> Match | None:
        """Who logs in goes into the one field beside the password, whatever that is called."""
        known, said = lexicon(), self.step.masked.value(entry.field)
        forms = {e.form for e in self.step.seen.elements if e.input_type == "password"}
        others = [
            match
            for match in self._text_fields()
            if match.element.form in forms and match.element.input_type != "password"
            if not is_kind(match.element, "search_field")
        ]
        if len(others) != 1 or not known.has_trait(said, "identity"):
            return None
        element = others[0].element
        asked, offered = known.concepts(said), known.concepts(meaning(element))
        if asked & {"email", "phone"} and offered & {"email", "phone"}:
            return None
        return others[0] if offered & known.trait("identity") or not element.label else None

    def _only_one(self, entry: FieldValue) -> Match | None:
        """The screen's one field, unless the intent names another or it is for something else."""
        known, said = lexicon(), self.step.masked.value(entry.field)
        free = [] if self.taken else self._text_fields()
        plain = [match for match in free if not is_kind(match.element, "search_field")]
        if not said:
            free = [match for match in free if match.element.state.focused] or plain or free
            return free[0] if len(free) == 1 else None
        if not known.concepts(f"{said} {self.words}") & _SEARCHING:
            free = plain
        if len(free) != 1:
            return None
        asked, offered = known.concepts(said) & known.trait("datum"), _kinds_taken(free[0].element)
        if "password" in asked ^ offered:
            return None
        if not free[0].element.label:
            return free[0]
        named = any(r.name and (r.kind or r.specific or r.quoted) for r in self.described(entry))
        return free[0] if not named and (not asked or asked | offered <= _ANY_WORDS) else None


def _kinds_taken(field: Element) -> frozenset[str]:
    return lexicon().concepts(f"{field.label} {field.input_type}") & lexicon().trait("datum")


def _nearest(caption: Element, fields: Sequence[Match]) -> Match | None:
    """The nearest field on the caption's line or within two lines of it."""

    def distance(field: Match) -> float:
        across, down = layout.gap(caption, field.element)
        above = field.element.y < caption.y and not layout.level(caption, field.element)
        return across / 2 + down * (4 if above else 1)

    reach = 2 * (caption.bounds.bottom - caption.bounds.top)
    return min((field for field in fields if distance(field) <= reach), key=distance, default=None)
