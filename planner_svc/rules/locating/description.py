"""Tells whether an element is what a clause is about, rather than something that it mentions."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile

from planner_svc.rules.locating.special_controls import VALUED
from trodden_core.datamodel.roles import FORM_CONTROLS, INPUTS, TOGGLES
from trodden_core.identity.controls import is_entry, meaning, says
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.labels import Reading, fit, spelt
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.rows import parts, row_of
from trodden_core.identity.words import KINDS, PLACES, VERBS, Word
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import is_mark, tokenize
from trodden_core.text import has_phrase
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

_KINDS = (
    *("search_field", "multiline", "toggle", "dropdown", "tab", "icon"),
    *("button", "field", "link", "image", "row", "caption"),
)
"""The more exact kind first, since "check box" ends in a word for a field."""
_NO_NAME = KINDS | PLACES | VERBS | {"filler", "lead_in", "colour", "size"}
_ARRANGING = frozenset({"sort", "filter", "ascending"})
_SHOWING = frozenset({"show", "open", "details"})
_POINTING = KINDS | {"tap", "visit", "choose", "expand", "check", "uncheck", "flip", "type"}


class Description:
    """The clause's verb, kind and ordinal, and the words of its head: all but where and why."""

    def __init__(self, found: Mentions, for_a_value: bool = False) -> None:
        self._found, self._clause, self._for_a_value = found, found.clause, for_a_value
        self._verb, self._kind = found.clause.verb, cache(self._kind_beyond)
        self._head = [word for word in found.unstruck(frozenset()) if word.span.start in found.head]

    def kind(self, reading: Reading | None = None) -> str:
        return self._kind(reading.label.tokens | reading.row if reading else frozenset())

    def _kind_beyond(self, own: frozenset[int]) -> str:
        kinds = [
            w.lists for w in self._kind_words if w.span.start not in own or "search" in w.concepts
        ]
        kind = next((kind for kind in _KINDS if any(kind in lists for lists in kinds)), "")
        ticks = self._verb is not None and self._verb.lists & {"check", "uncheck"}
        return "toggle" if kind == "field" and ticks else kind

    @cached_property
    def _kind_words(self) -> list[Word]:
        found, plain = self._found, self._clause.plain
        own = found.head.union(*(place.span for place in found.places if place.relation == "by"))
        head = (word for word in plain if word.span.start in own or self._for_a_value)
        return [word for word in head if word.lists & KINDS and not self._is_the_verb(word)]

    def _is_the_verb(self, word: Word) -> bool:
        return word.span.start in self._clause.verb_tokens and bool(word.lists & VERBS)

    def beyond_kind(self, words: Sequence[Word]) -> list[Word]:
        return [word for word in words if word not in self._kind_words and word != self._verb]

    def is_of_its_kind(self, element: Element) -> bool:
        """Whether the clause has only a kind for it, as "the checkbox next to Fern" has."""
        return bool(self._bare_kind) and is_kind(element, self._bare_kind)

    @cached_property
    def _bare_kind(self) -> str:
        kind, found = self.kind(), self._found
        if kind in ("row", "caption") or self.beyond_kind(self._head) or self._commands:
            return ""
        # Any noun, even "menu" or "email", is a name that the element would have to have.
        words = (w for w in self._clause.plain if self._for_a_value or w.span.start in found.head)
        nouns = (w for w in words if w.is_a_thing or (w.concepts and not w.lists & _NO_NAME))
        if any(nouns) and kind != "search_field":
            return ""
        says_where = found.places or self.ordinal or self._clause.says(*PLACES)
        return kind if says_where or kind in _KINDS[:4] or kind == "field" else ""

    def is_its_row(self, element: Element) -> bool:
        """Whether naming its row names it: a row's box is ticked, and its title opens it."""
        if not (element.list and (row := self._found.of_row(element))) or self._for_a_value:
            return False
        verb = self._verb.lists if self._verb else frozenset()
        if element.role in TOGGLES:
            return element.role != tree_pb2.ROLE_RADIO and not self._commands
        if "visit" in verb and not self._commands and self._shows_its_row(element):
            return True
        leads = element.role not in FORM_CONTROLS and element.label in element.row[:1]
        return leads and not self._commands and bool("visit" in verb or (is_entry(element) and row))

    def _shows_its_row(self, element: Element) -> bool:
        """As a View link does, in a row whose own texts take no tap."""
        row = self._found.rows.members[row_of(element)]
        if any(each.interactive and is_entry(each) and each.role not in TOGGLES for each in row):
            return False
        views = any(word.concepts & _SHOWING or word.text == "view" for word in says(element)[:1])
        return views and element.interactive and self._found.screen.whole_page

    @cached_property
    def _commands(self) -> bool:
        """Whether its verb is what a control would say, as "delete" is and "tap" is not."""
        verb = self._verb
        return verb is not None and verb.is_verb and not verb.lists & _POINTING

    def weight(self, element: Element, reading: Reading) -> float:
        """Less for a name that is only grammar, as that of an Open button is in "Open Fern"."""
        own = [word for word in self._clause.words if word.span.start in reading.label.tokens]
        verb = self._clause.verb_tokens
        if self._commands and verb.start in reading.label.tokens:
            return 1.0
        if own and all(word.span.start in verb for word in own):
            is_half = not reading.label.tokens.issuperset(verb) and not own[0].is_verb
            is_prose = bool(reading.label.unsaid) and not element.interactive
            is_all = not (is_half or is_prose or self._for_a_value) and (
                reading.row or not reading.words
            )
            return (1.0 if own[0].is_verb else 0.84) if is_all else 0.4
        says_a_value = self._for_a_value and any(w.concepts and not w.lists & KINDS for w in own)
        if not own or says_a_value or any(map(self._found.is_telling, own)):
            return 1.0
        others = [word for word in reading.words if word in self._head or self._for_a_value]
        others = [word for word in others if not word.concepts & _ARRANGING]
        unsaid = [word for word in reading.label.unsaid if not word.is_grammar]
        glyphs = [
            t for t in self._clause.tokens if is_mark(t) and t not in ",-" and lexicon().icon(t)
        ]
        is_a_thing = any(word.lists & {"generic", "in_menu"} for word in own)
        return 0.4 if others or glyphs or (unsaid and not is_a_thing) else 0.95

    def is_about(self, element: Element, reading: Reading) -> bool:
        """Whether its name is the clause's head, and has the verb if a control would."""
        label, found = reading.label, self._found
        if self._for_a_value:
            return self._is_the_field(element, reading)
        if self._is_only_a_noun(reading) or self._is_another_thing(element, reading):
            return False
        if self._commands and element.role in INPUTS and label.loose:
            return False
        shows = self._verb is not None and "show" in self._verb.concepts
        is_typed_in = element.role == tree_pb2.ROLE_FIELD and not element.state.read_only
        if shows and is_typed_in and not self.kind(reading):
            return False
        if not reading.name:
            return not any(w in self._head and (w.is_verb or not self._verb) for w in reading.words)
        words = [word for word in reading.words if word in self._head]
        arranges = any(w.concepts & _ARRANGING for w in words) and not lexicon().commits(
            meaning(element)
        )
        if label.tokens.isdisjoint(found.head):
            place = next(p for p in found.places if not label.tokens.isdisjoint(p.span))
            kind = self.kind(reading)
            means = place.relation == "by" and (
                arranges or lexicon().means(str(self._clause), "confirm")
            )
            if element.role in TOGGLES and reading.row:
                return not words
            of_its_kind = kind in ("", "row", "caption") or is_kind(element, kind)
            return bool(means) or (place.relation in ("within", "by") and of_its_kind and not words)
        # A verb that the lexicon lacks, such as "book", is still what the control has to say.
        if self._verb is None and words and not self._leads(reading):
            return False
        opens = self._opens(element)
        clears = self._verb is not None and "clear" in self._verb.concepts
        lacks_the_verb = self._verb in words or (
            clears and self._clause.verb_tokens.start not in label.tokens
        )
        if self._commands and lacks_the_verb and not (arranges or opens):
            return False
        # A tooltip that only speaks of saving does not save.
        if self._commands and len(label.unsaid) > 3 and label.unsaid[0].span.start == 0:
            return False
        unsaid = [word for word in label.unsaid if not (word.is_grammar or word.is_verb)]
        nouns = (w for w in self._clause.plain if w.span.start in found.head - label.tokens)
        if self._commands and unsaid and any(w.concepts & {"category", "group"} for w in nouns):
            return False
        if reading.row and not (element.interactive or is_entry(element)):
            return False
        return not self._runs_on(element, reading)

    def _is_another_thing(self, element: Element, reading: Reading) -> bool:
        """The Users link is neither "Ann's account" nor "a new user"."""
        found, label = self._found, reading.label
        before = self._clause.tokens[: min(label.tokens, default=0)]
        if before[-2:] == ("a", "new") and not lexicon().means(reading.name, "add"):
            return True
        records = (row for rows in found.named_rows.values() for row in rows)
        is_a_noun = not any(
            self._clause.is_name(word) for word in self._head if word.span.start in label.tokens
        )
        is_aside = not element.interactive or (element.navigation and not label.as_written)
        loose = label.loose or (is_a_noun and is_aside)
        return loose and not reading.row and any(map(found.is_record, records))

    def _leads(self, reading: Reading) -> bool:
        """Whether its name begins the clause's head."""
        return any(word.span.start in reading.label.tokens for word in self._head[:1])

    def _is_only_a_noun(self, reading: Reading) -> bool:
        """As Ticket is in 'open the ticket "X"': a name in the same phrase is what is meant."""
        clause, found, tokens = self._clause, self._found, reading.label.tokens or reading.row
        own = [word for word in clause.words if word.span.start in tokens]
        if (
            not own
            or any(clause.is_name(word) or word == self._verb for word in own)
            or self._verb is None
        ):
            return False
        spans = (found.head, *(place.span for place in found.places))
        phrase = next((span for span in spans if max(tokens) in span), ())
        rows = {at for span, rows in found.named_rows.items() for at in span}
        others = [word for word in reading.words if word.span.start in phrase]
        return any(
            clause.is_name(word)
            or clause.pieces[word.span.start].capital > (word.span.start == 0)
            or word.span.start in rows
            or word.text.isascii() > own[0].text.isascii()
            for word in others
        )

    def _is_the_field(self, element: Element, reading: Reading) -> bool:
        """Its name is no part of a heading's, and the clause is about no row that it lacks."""
        found, tokens = self._found, reading.label.tokens
        for span, bearers in found.labels.items():
            if (
                tokens
                and tokens < set(span)
                and all(each.label != element.label for each in bearers)
            ):
                return False
        pairs = pairwise(self._clause.plain)
        titled = (noun for noun, kind in pairs if noun.is_a_thing and "field" in kind.lists)
        if any(
            word.span.start not in tokens and not reading.label.repeats(word) for word in titled
        ):
            return False
        records = (s for s, rows in found.named_rows.items() if any(map(found.is_record, rows)))
        named = tuple(w for span in records for w in reading.words if w.span.start in span)
        return not named or any(
            has_phrase(text, spelt(named)) for text in (*found.around, element.value)
        )

    def _opens(self, element: Element) -> bool:
        """A record with no Edit of its own is edited by opening it."""
        edits = self._verb is not None and "edit" in self._verb.concepts
        return edits and is_entry(element) and bool(element.link)

    def _runs_on(self, element: Element, reading: Reading) -> bool:
        """Whether it is another entry than the one named, as "Fern food" is for Fern."""
        label = reading.label
        more = [word for word in label.unsaid if not (word.is_grammar or word.text.isdigit())]
        if not more or element.label not in element.row[:1] or element.navigation or reading.row:
            return False
        if any(self._clause.find(part) for part in parts(tokenize(reading.name.replace(",", ":")))):
            return False
        quoted = any(self._clause.pieces[at].quotation for at in label.tokens)
        paired = {"&", "and", "和", "与"} & set(tokenize(reading.name))
        return quoted or (more[-1].span.start > label.said[-1].span.start and not paired)

    def may_leave(self, left: Sequence[Word], element: Element, reading: Reading) -> bool:
        """Whether words that nothing on the screen accounts for may be passed over."""
        clause, known = self._clause, lexicon()
        left = [word for word in left if word not in self._counted or clause.is_name(word)]
        if any(
            clause.is_quoted(w) or w.concepts & known.trait("distinguishes") - {"confirm"}
            for w in left
        ):
            return False
        names = [word for word in left if clause.is_name(word)]
        if self._for_a_value:
            goes_on = any("then" in word.lists for word in clause.plain[1:])
            return not (left and (goes_on or not reading.name)) and not (names and element.row)
        head = [w for w in left if w in self._head and not w.concepts & _ARRANGING]
        head = [word for word in head if not (word == self._verb and self._opens(element))]
        kind = self.kind(reading)
        if left and element.role in INPUTS and not kind:
            return False
        if left and (
            not (reading.name or reading.row) or (kind in VALUED and not is_kind(element, kind))
        ):
            return False
        if not head:
            return not (names and element.role == tree_pb2.ROLE_RADIO)
        if any(w in names or clause.tokens[w.span.start - 1] == "and" for w in head):
            return False
        # "Save the logbook entry" is Save, and "Add a group" is not Add user.
        verb_alone = all(word.is_verb or word.is_grammar for word in reading.label.words)
        commands = self._clause.verb_tokens.start in reading.label.tokens and self._verb is not None
        closes = reading.label.loose and any("cancel" in w.concepts for w in reading.label.said)
        return (
            verb_alone
            and commands
            and not closes  # To close the calendar is not to cancel the form.
            and not known.destructive(meaning(element))
            and element.interactive
        )

    @cached_property
    def _ordinal(self) -> tuple[range, int]:
        return next(iter(self._clause.ordinals.items()), (range(0), 0))

    @property
    def ordinal(self) -> int:
        return self._ordinal[1]

    @cached_property
    def _counted(self) -> list[Word]:
        """The words for what the ordinal counts."""
        later = [
            w for w in self._clause.words if self.ordinal and w.span.start >= self._ordinal[0].stop
        ]
        places = (p.span for p in self._found.places if self._ordinal[0].start in p.span)
        span = next(places, self._found.head)
        return list(takewhile(lambda w: w.span.start in span and w.text not in ("的", "s"), later))

    @cached_property
    def counts_rows(self) -> bool:
        """As "the second ticket" does, and "the second Edit link" does not."""
        words = self._counted
        if any(word.lists & {"row", "listed"} for word in words[-1:]) or not words:
            return True
        return not any(self._clause.is_name(w) or w.is_verb or w.lists & KINDS for w in words)

    @property
    def counts_its_head(self) -> bool:
        """As "the second Edit" does, and "Edit in the second row" does not."""
        return self._ordinal[0].start in self._found.head

    @cached_property
    def column(self) -> str | None:
        """The column whose name is all that the clause points at."""
        found, clause = self._found, self._clause
        if self._commands or clause.says("in_column") or not found.places:
            return None
        for column in (name for region in found.screen.regions for name in region.columns):
            label = fit(clause, column)
            is_all = all(word.span.start in label.tokens for word in self._head)
            if label.tokens and label.tokens <= found.head and is_all and not label.unsaid:
                return column
        return None

    def has_the_ordinal(self, reading: Reading) -> bool:
        """As the label "First name" has."""
        if reading.name.isdigit() and all(w.text in ("page", "页") for w in self._counted):
            return reading.name == str(self.ordinal) and bool(self._counted)
        own = reading.row | (reading.label.tokens if reading.label.as_written else frozenset())
        return own.issuperset(self._ordinal[0]) and (len(own) > 1 or not self._counted)

    def only_counts(self, reading: Reading) -> bool:
        counted = {*self._ordinal[0], *(at for word in self._counted for at in word.span)}
        return bool(reading.name) and reading.label.tokens & self._found.head <= counted

    @property
    def names_only_a_row(self) -> bool:
        """Whether it has no more for its target than the ordinal and a noun that the page knows."""
        nouns = [word for word in self._counted if word in self._head and not word.lists & KINDS]
        if (
            any(word not in self._counted and word != self._verb for word in self._head)
            or self._commands
        ):
            return False
        unknown = self._found.unexplained(nouns, Element())
        return all("search" in word.concepts for word in unknown)
