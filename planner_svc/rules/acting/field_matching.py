"""Decides which field each of a step's values belongs in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice, pairwise

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_clues import SEARCHING, Clues, topics_in
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import LITERAL, NEAR, SURE, text_score
from planner_svc.rules.locating.search import Match, SearchResult
from planner_svc.rules.locating.special_controls import caption_of_select, option
from planner_svc.rules.parsing.field_values import FieldValue
from planner_svc.rules.parsing.patterns import fullmatch
from trodden_core.datamodel.roles import HOLD_A_VALUE, INPUTS, TOGGLES
from trodden_core.identity import Clause, Naming
from trodden_core.identity.controls import meaning
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.labels import fit
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import tokenize
from trodden_core.screens.structure import Structure
from trodden_core.text import has_phrase, normalize
from trodden_core.text.templates import escape
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

_ANY_WORDS = SEARCHING | {"name", "title"}
"""Kinds of value that a lone field may take whatever it is called."""


def as_boolean(value: str) -> bool | None:
    if fullmatch("<affirmative>", value):
        return True
    return False if fullmatch("<negative>", value) else None


def is_field(element: Element) -> bool:
    return element.role in HOLD_A_VALUE


def offers_choices(element: Element) -> bool:
    state = element.state
    drops = state.read_only or state.has_popup or state.HasField("expanded")
    return element.role == tree_pb2.ROLE_SELECT or (element.role == tree_pb2.ROLE_FIELD and drops)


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
            ways = (fields._identity, fields._after_a_select, fields._only_one, fields._left)
            if only := next(filter(None, (way(entry) for way in ways)), None):
                assigned[at] = replace(only, guess=bool(entry.field))
        return {at: m for at, m in assigned.items() if not self._is_a_document(m, entries[at])}

    def _is_a_document(self, match: Match, entry: FieldValue) -> bool:
        """A name or a date does not replace the lines of a field that is not called so."""
        field, known = match.element, lexicon()
        asked = known.concepts(self.step.masked.value(entry.field)) & known.trait("datum")
        return bool(asked) and "\n" in field.value.strip() and not match.reading.name

    def naming(self, entry: FieldValue) -> Naming:
        return self.step.naming(f"type {entry.field}")

    def find(self, entry: FieldValue) -> SearchResult:
        """By its label as written, else by whatever else speaks for one field."""
        if entry not in self._found:
            self._found[entry] = self._find(entry)
        return self._found[entry]

    @cached_property
    def _found(self) -> dict[FieldValue, SearchResult]:
        return {}

    def _find(self, entry: FieldValue) -> SearchResult:
        if entry.element:
            found = self.step.controls(lambda element: element.id == entry.element)
            return SearchResult([replace(match, guess=True) for match in found])
        result, clues = self._by_label(entry), self._clues(entry)
        one = result.one if result.one and _offers(result.one.element, clues.value) else None
        if one and one.guess and "${" in clues.value and not clues.takes(one.element):
            one, result = None, SearchResult()
        if one and (one.reading.label.as_written or not one.reading.name) and one.score >= SURE:
            return result
        loose = clues.field(self._is_free, lambda e: self._forms.get(e.form, 0.0))
        if loose is None or (one and clues.named(loose.element) < clues.named(one.element)):
            return result
        is_same = one and one.index == loose.index
        return result if is_same else SearchResult([replace(loose, score=SURE * loose.score)])

    def _clues(self, entry: FieldValue) -> Clues:
        naming = self.step.naming(entry.clause or f"type {entry.field}")
        return Clues(self.step, naming, self.step.masked.fill(entry.value))

    def _by_label(self, entry: FieldValue) -> SearchResult:
        step, naming = self.step, self.naming(entry)
        value = step.masked.fill(entry.value)
        toggles = TOGGLES if as_boolean(value) is not None else ()

        def search(described: Naming) -> SearchResult:
            return step.search(
                described,
                lambda e: (is_field(e) or e.role in toggles) and self._is_free(e),
                bias=lambda e: self._forms.get(e.form, 0.0) + 0.01 * e.state.focused,
                for_a_value=True,
            )

        result = search(naming) if entry.field else SearchResult()
        # A filter's label may be that of its operator, beside the select that has the value.
        if result.best and all(
            m.element.options and not option(m.element, value) for m in result.best
        ):
            named = result.best[0].element
            beside = step.controls(lambda e: option(e, value) and layout.level(e, named))
            beside = beside or [m for m in [self._after_a_select(entry)] if m]
            return SearchResult([replace(m, guess=True) for m in beside]) if beside else result
        if not result.one and entry.also and not naming.clause.says("field"):
            also = search(step.naming(f"type {entry.also}"))
            result = (
                SearchResult([replace(also.one, score=NEAR, guess=True)]) if also.one else result
            )
        if result.best or not entry.field:
            return result
        searches = entry.field == "search" or naming.clause.says("search_field")
        found = (
            (self.before_search_button() if searches else self._choice(entry))
            or self._by_caption(naming)
            or self._drawn_select(naming)
            or self._by_last_word(entry)
        )
        return SearchResult([found]) if found else result

    @cached_property
    def _forms(self) -> dict[int, float]:
        """What speaks for each form: that it is being filled, and that the step names it."""
        step, clause = self.step, self.step.naming(escape(self.words)).clause
        begun = self.taken or [e for e in step.screen.elements if e.state.focused and e.value]
        forms = {begun[-1].form: 0.08} if begun else {}
        for button in (e for e in step.screen.elements if e.form and e.input_type == "submit"):
            said = (fit(clause, text) for text in (button.label, button.section))
            if any(label.said and all(w.is_grammar for w in label.unsaid) for label in said):
                forms.setdefault(button.form, 0.07)
        return forms

    def _is_free(self, element: Element) -> bool:
        return not self.taken or all(element.id != other.id for other in self.taken)

    def before_search_button(self) -> Match | None:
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
        return replace(found[0], score=SURE, guess=True) if len(found) == 1 else None

    def _choice(self, entry: FieldValue) -> Match | None:
        """One of a group of radio buttons or chips, under a caption that the entry names."""
        step = self.step
        naming = step.naming(f"choose {step.masked.quote(entry.value)} for {entry.field}")
        chosen = step.search(
            naming,
            lambda e: (
                e.interactive
                and e.role not in INPUTS
                # A table's switch may be named after a cell, under the column's heading.
                and e.role != tree_pb2.ROLE_SWITCH
                and not (e.navigation or (lexicon().commits(e.label) and e.role not in TOGGLES))
                and text_score(e.label, step.masked.fill(entry.value)) > 0
            ),
        ).one
        is_there = chosen and chosen.grade >= LITERAL and not chosen.guess
        return chosen if is_there else None

    def _by_caption(self, naming: Naming) -> Match | None:
        """A field that does not itself say what it is for, close to a text that does."""
        fields = self.step.controls(lambda element: element.role in INPUTS)
        in_use = {normalize(field.element.label) for field in fields}
        spots = layout.from_the_top(field.element for field in fields)
        is_caption = cache(partial(_is_caption, naming))
        found = [
            _nearest(layout.Spot.of(caption), spots)
            for caption in self.step.screen.elements
            if not caption.interactive and normalize(caption.label.rstrip(":：")) not in in_use
            if is_caption(caption.label)
            if len(fields) == 1 or caption.label not in self.step.screen.titles
        ]
        nearest = {field.id for field in found if field}
        vague = (f for f in fields if f.element.id in nearest and not _kinds_taken(f.element))
        fitting = (f for f in vague if self._is_free(f.element) and not naming.other_row(f.element))
        free = list(islice(fitting, 2))
        if len(free) != 1 or (
            naming.has_twin_rows(free[0].element) and naming.wrong_row(free[0].element)
        ):
            return None
        return replace(free[0], score=SURE, guess=True)

    def _by_last_word(self, entry: FieldValue) -> Match | None:
        """For a name that is all grammar, such as the "from" of "Valid from"."""
        found = [m for m in self._text_fields() if tokenize(m.element.label)[-1:] == (entry.field,)]
        return replace(found[0], score=SURE, guess=True) if len(found) == 1 else None

    def _drawn_select(self, naming: Naming) -> Match | None:
        screen = self.step.screen
        after_labels = {
            element.id
            for label, element in pairwise(screen.elements)
            if label.role == tree_pb2.ROLE_LABEL and _is_caption(naming, label.label)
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
        forms = forms & {each.form for each in self.taken} or forms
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
        signs_in = known.means(self.words, "log_in") and not _kinds_taken(element) - {"name"}
        fits = offered & known.trait("identity") or not element.label or signs_in
        return others[0] if fits else None

    def _after_a_select(self, entry: FieldValue) -> Match | None:
        """A condition's nameless field, after the select that was just set or that is named."""
        found, elements = self.naming(entry).found, self.step.screen.elements
        last = [move.element.id for move in self.step.history[-1:]]
        fitting = []
        for match in (m for m in self._text_fields() if m.index and not m.element.label):
            select = elements[match.index - 1]
            shown = found.clause.tokens_of(select.value)
            others = [w for w in found.unstruck(shown) if not w.lists & {"any_value", "empty"}]
            is_meant = shown or select.id in last or select.state.focused
            if select.options and layout.level(select, match.element) and is_meant and not others:
                fitting.append(match)
        return fitting[0] if len(fitting) == 1 else None

    def _left(self, entry: FieldValue) -> Match | None:
        """The form's last empty field, if its label cannot be compared with the entry's words."""
        forms = {each.form for each in self.taken}
        left = [m for m in self._text_fields() if m.element.form in forms and not m.element.value]
        if len(left) != 1 or not self._clues(entry).takes(field := left[0].element):
            return None
        if not (
            field.label.endswith(("?", "？")) or field.label.isascii() != entry.field.isascii()
        ):
            return None
        asked = topics_in(entry.field) | lexicon().concepts(entry.field)
        offered = topics_in(field.label) | _kinds_taken(field)
        return None if (asked and offered) or field.input_type == "password" else left[0]

    def _of_the_page(self, clause: Clause) -> list[Match]:
        """On the page called Query, "the query box" is the nameless field outside the bars."""
        screen = self.step.screen
        structure = Structure(screen)
        name = " ".join(word.text for word in clause.words if not word.is_grammar)
        own = [
            match
            for match in self._text_fields()
            if not any(each.peripheral for each in structure.holders(match.element))
        ]
        is_the_topic = name and any(has_phrase(title, name) for title in screen.titles)
        return own if is_the_topic and not any(match.element.label for match in own) else []

    def _only_one(self, entry: FieldValue) -> Match | None:
        """The screen's one field, unless the intent names another or it is for something else."""
        known, said = lexicon(), self.step.masked.value(entry.field)
        free = [] if self.taken else self._text_fields()
        plain = [match for match in free if not is_kind(match.element, "search_field")]
        if not said:
            last = [
                move.element.id
                for move in self.step.history[-1:]
                if not move.action.input_text.text
            ]
            free = (
                [m for m in free if m.element.id in last]
                or [m for m in free if m.element.state.focused]
                or plain
                or free
            )
            return free[0] if len(free) == 1 else None
        clause = self.naming(entry).clause
        named = any(map(clause.is_name, clause.words))
        if not known.concepts(f"{said} {self.words}") & SEARCHING:
            free = plain
        # "The filter's value" is the one field that has no name of its own.
        if not named and clause.says("any_value") and clause.means(SEARCHING):
            free = [match for match in free if not match.element.label] or free
        if len(free) > 1 and not named:
            free = self._of_the_page(clause) or free
        if len(free) != 1:
            return None
        asked, offered = known.concepts(said) & known.trait("datum"), _kinds_taken(free[0].element)
        if "password" in asked ^ offered:
            return None
        if not free[0].element.label:
            return free[0]
        named |= clause.says("field") and bool(self.naming(entry).found.unstruck(frozenset()))
        return free[0] if not named and (not asked or asked | offered <= _ANY_WORDS) else None


def _offers(field: Element, value: str) -> bool:
    return not field.options or field.role != tree_pb2.ROLE_SELECT or bool(option(field, value))


def _is_caption(naming: Naming, caption: str) -> bool:
    """Whether the field's description says all of it, or it says all of the description."""
    found, label = naming.found, naming.found.fit(caption[:200])
    others = found.unstruck(label.tokens)
    is_said = not label.unsaid and not any(map(naming.clause.is_name, others))
    return others != found.unstruck(frozenset()) and (is_said or not others)


def _kinds_taken(field: Element) -> frozenset[str]:
    return lexicon().concepts(f"{field.label} {field.input_type}") & lexicon().trait("datum")


def _nearest(caption: layout.Spot, fields: Sequence[layout.Spot]) -> layout.Spot | None:
    """The nearest field on the caption's line or within two lines of it."""

    def distance(field: layout.Spot) -> float:
        across, down = layout.gap(caption, field)
        above = field.y < caption.y and not layout.level(caption, field)
        return across / 2 + down * (4 if above else 1)

    reach = 2 * caption.bounds.height
    band = caption.bounds.grown(0, reach)
    around = layout.around(caption, fields)
    near = (f for f in around if f.bounds.bottom >= band.top and f.bounds.top <= band.bottom)
    nearest = min(near, key=distance, default=None)
    return nearest if nearest and distance(nearest) <= reach else None
