"""Finds which of a screen's labels and rows a step's text mentions."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import chain, pairwise, takewhile

from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity.clause import Clause, join
from trodden_core.identity.controls import is_twin, may_change_data
from trodden_core.identity.kind_nouns import kind_nouns
from trodden_core.identity.labels import fit, names_of
from trodden_core.identity.places import Place, places
from trodden_core.identity.rows import Phrase, Row, Rows, row_of
from trodden_core.identity.words import Word, words_in, words_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han
from trodden_core.lexicon.tokens import is_mark, occurrences, tokenize
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import Structure
from trodden_core.text import same
from trodden_core.text.ocr_text import same_name
from trodden_core.v1 import tree_pb2
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Region, Screen

_LONGEST = 300


class Mentions:
    """One clause on one screen, after the moves that its step has made."""

    def __init__(
        self,
        clause: Clause,
        screen: Screen,
        history: Sequence[Move] = (),
        fill: Callable[[str], str] = str,
        earlier: Sequence[str] = (),
        rows: Rows | None = None,
    ) -> None:
        """`history` has templates to `fill`. So have the `earlier` intents, the latest last.

        `rows` are the screen's, where several clauses share them.
        """
        self.clause, self.screen, self.rows = clause, screen, rows or Rows(screen)
        self._history, self._fill, self._earlier = history, fill, earlier
        self.tapped = [move.element for move in history if move.action.HasField("tap")]
        self.filled = [move.element for move in history if not move.reveals]
        values = [text_of(move.action) for move in history]
        maps = [re.sub(r"\.[^.]+\}$", "}", value) for value in values]
        self.entered = frozenset().union(*(clause.tokens_of(fill(v)) for v in (*values, *maps)))
        """The tokens of the values that the step has already entered."""
        self.fit = cache(partial(fit, clause))
        """Each row of a list has the same labels, which are matched once."""
        self._is_said = cache(lambda name: bool(self.fit(name, loosely=True).said))
        self._kind_nouns = cache(partial(kind_nouns, clause))
        self._spans = cache(partial(_spans, clause))
        self._unstruck: dict[frozenset[int], list[Word]] = {}
        self._of_row: dict[Row, frozenset[int]] = {}

    def reading(self, clause: Clause) -> "Mentions":
        """Another clause in the same circumstances."""
        if clause == self.clause:
            return self
        return Mentions(clause, self.screen, self._history, self._fill, self._earlier, self.rows)

    def has_a_name_of(self, element: Element) -> bool:
        """Whether the clause says any word of its names, however loosely."""
        return any(map(self._is_said, names_of(element)))

    def kind_nouns(self, name: frozenset[int], element: Element) -> frozenset[int]:
        return name and self._kind_nouns(name, harmless=not may_change_data(element))

    @cached_property
    def labels(self) -> dict[range, list[Element]]:
        """The elements whose whole label, or a control's other name, stands in the clause."""
        found: dict[range, list[Element]] = {}
        for element in self.rows.elements:
            tooltips = element.aliases[:2] if element.interactive and not element.row else ()
            for name in (element.label, *tooltips):
                for span in self._spans(tokenize(name[:_LONGEST].rstrip(" :：*")), element.pixels):
                    found.setdefault(span, []).append(element)
        return found

    @cached_property
    def labels_by_row(self) -> dict[tuple[range, Row | None], list[Element]]:
        """The same, row by row. None stands for all that is outside the lists."""
        found: dict[tuple[range, Row | None], list[Element]] = {}
        for span, bearers in self.labels.items():
            for each in bearers:
                found.setdefault((span, row_of(each) if each.list else None), []).append(each)
        return found

    @cached_property
    def named_rows(self) -> dict[range, set[Row]]:
        return self._written_rows | self.referred_rows

    @cached_property
    def referred_rows(self) -> dict[range, set[Row]]:
        """For "it" or "that ticket": the row that the latest step to name one named."""
        clause = self.clause
        pronouns = [word for word in clause.plain if "pronoun" in word.lists]
        if not pronouns or clause.ordinals or self._records():
            return {}
        named: list[set[Row]] = []
        has_typed = False
        for intent in reversed(self._earlier):
            earlier = Mentions(Clause.of(intent, self._fill), self.screen)
            said, rows = earlier.clause, earlier._records()
            names = [word for word in said.words if said.is_name(word) and not word.is_verb]
            # The values of one form are of one row.
            if said.says("type", "set", "becomes") and (rows or not said.says("pronoun")):
                named, has_typed = [*named, rows] if rows else named, True
            elif has_typed or (names and any(map(said.tokens_of, self.screen.titles))):
                break
            elif rows or (names and not said.points):
                named = [rows]
                break
        rows = set.intersection(*named) if named else set()
        return {pronouns[0].span: rows} if len(rows) == 1 else {}

    def is_record(self, row: Row) -> bool:
        return any(map(self.rows.is_record, self.rows.members[row][:2]))

    def _records(self) -> set[Row]:
        """The rows of data that every name of one in the clause fits."""
        clause, written = self.clause, self._written_rows
        named = [
            {row for row in rows if self.is_record(row)}
            for span, rows in written.items()
            if not any(_is_within(span, other) for other in written)
            if any(w.span.start in span and self.is_telling(w) for w in clause.words)
            if not any(clause.is_name(word) for word in clause.touching(frozenset(span)))
        ]
        named = list(filter(None, named))
        return set.intersection(*named) if named else set()

    @cached_property
    def _written_rows(self) -> dict[range, set[Row]]:
        found: dict[range, set[Row]] = {}
        tokens = self.clause.token_set
        for row, texts, drawn in self.rows.all_texts:
            for text in texts:
                if drawn or not tokens.isdisjoint(tokenize(text[:_LONGEST])):
                    for name in self.rows.names(row, text[:_LONGEST]):
                        for span in self._spans(name, drawn):
                            found.setdefault(span, set()).add(row)
        return found

    def of_row(self, element: Element) -> frozenset[int]:
        """The tokens that name its row, unless they are part of another row's longer name."""
        if (row := row_of(element)) not in self._of_row:
            own = [span for span, rows in self.named_rows.items() if row in rows]
            others = [span for span in self.named_rows if span not in own]
            whole = (span for span in own if not any(_is_within(span, other) for other in others))
            self._of_row[row] = frozenset(chain.from_iterable(whole))
        return self._of_row[row]

    @cached_property
    def places(self) -> list[Place]:
        return places(self.clause, [*self.labels, *self._written_rows])

    @cached_property
    def head(self) -> frozenset[int]:
        """The tokens that say what is meant, and neither where nor why."""
        where = {at for place in self.places for at in place.span}
        return frozenset(range(self.clause.purpose)) - where

    def is_telling(self, word: Word) -> bool:
        """A word for a kind, such as "editors", tells if it is a label and has its capital."""
        capital = word.span.start > 0 and self.clause.pieces[word.span.start].capital
        is_a_label = capital and any(each.interactive for each in self.labels.get(word.span, ()))
        return self.clause.is_name(word) or not word.is_grammar or is_a_label

    def of_a_longer_label(self, tokens: frozenset[int], element: Element) -> Element | None:
        """Another control whose label stands in the clause and holds these tokens."""
        for span, bearers in self.labels.items():
            if tokens and tokens < set(span) and all(each.id != element.id for each in bearers):
                alike = (e for e in bearers if (e.role in INPUTS) == (element.role in INPUTS))
                if other := next((each for each in alike if each.interactive), None):
                    return other
        return None

    def unstruck(self, struck: frozenset[int]) -> list[Word]:
        """The words that are neither struck, nor grammar, nor a position or a count."""
        if struck not in self._unstruck:
            self._unstruck[struck] = self._words_beyond(struck)
        return [*self._unstruck[struck]]

    def _words_beyond(self, struck: frozenset[int]) -> list[Word]:
        clause = self.clause
        struck |= self.entered | {at for span in clause.ordinals for at in span}
        counts = {word for word, after in pairwise(clause.plain) if "times" in after.lists}
        # The character after 这 or 那 is a measure word.
        counts |= {word for before, word in pairwise(clause.plain) if before.text in ("这", "那")}
        return [
            word
            for word in clause.words
            if word.span.start < clause.purpose and not struck.issuperset(word.span)
            if self.is_telling(word) and word not in counts
        ]

    def unexplained(self, words: list[Word], element: Element) -> list[Word]:
        """Those of the words that nothing around the element says either."""
        if not words:
            return []
        anchors = (span for span, bearers in self.labels.items() if self._anchors(bearers, element))
        struck = {at for span in anchors for at in span}
        left = [word for word in words if not struck.issuperset(word.span)]
        return [word for word in left if not self._stands_around(word, left, element)]

    @cached_property
    def titles(self) -> list[str]:
        screen = self.screen
        tabs = (e for e in screen.elements if e.role == tree_pb2.ROLE_TAB and e.state.selected)
        return [*screen.titles, screen.dialog.title, *(tab.label for tab in tabs)]

    def heading_over(self, element: Element) -> Element:
        """The last heading before it, or an empty element."""
        before = takewhile(lambda each: each.id != element.id, self.screen.elements)
        return [Element(), *(each for each in before if each.role == tree_pb2.ROLE_HEADING)][-1]

    def holders(self, element: Element) -> list[Region]:
        held = element.HasField("region") and element.region < len(self.screen.regions)
        return self._structure.holders(element) if held else []

    def is_header(self, element: Element) -> bool:
        """Whether it heads a column of a table."""
        if element.list:
            return False
        columns = (name for region in self.holders(element) for name in region.columns)
        ticks_all = element.role == tree_pb2.ROLE_CHECKBOX
        return any(ticks_all or same(name, element.label) for name in columns)

    def headings(self, element: Element) -> list[str]:
        """The titles of its cell, form and sections, the innermost first."""
        regions = (region for region in self.holders(element) if region.kind != "row")
        return list(dict.fromkeys(title for region in regions for title in region.titles))

    @cached_property
    def around(self) -> list[str]:
        """The screen's titles, its dialog's question, and the rows whose menus are open."""
        opened = [text for each in self._opened for text in (each.label, *each.row)]
        return [*self.titles, *self.screen.dialog.lines[:1], *opened]

    @cached_property
    def _structure(self) -> Structure:
        return Structure(self.screen)

    def _beside(self, element: Element) -> list[Element]:
        return self.rows.members.get(row_of(element), [element])[:8]

    def _anchors(self, bearers: list[Element], element: Element) -> bool:
        """Those nearest to its line are tried first, since every line may bear the label."""
        at = bisect_left(bearers, element.bounds.top, key=lambda each: each.bounds.top)
        nearest = bearers[max(0, at - 1) : at + 1]
        return any(self._goes_with(element, each) for each in chain(nearest, bearers))

    def _goes_with(self, element: Element, other: Element) -> bool:
        heads_it = other.role == tree_pb2.ROLE_HEADING and other.list != element.list
        if heads_it and element.list and other.id == self.heading_over(element).id:
            return True
        line = Box.of(other.bounds)
        if line.level_with(Box.of(element.bounds)):
            return True
        if other.list and not other.navigation:
            harmless = other.list != element.list and not may_change_data(element)
            return harmless or row_of(other) in map(row_of, self._opened)
        # In a grid with no rows, a line has a namesake, or the element's line has such a cell.
        own = Box.of(element.bounds)
        return not any(
            line.level_with(Box.of(each.bounds))
            if is_twin(each, element)
            else (each.role, each.bounds.left) == (other.role, other.bounds.left)
            and may_change_data(element)
            and element.role == tree_pb2.ROLE_BUTTON != each.role
            and own.level_with(Box.of(each.bounds))
            for each in self.screen.elements
        )

    def _stands_around(self, word: Word, left: list[Word], element: Element) -> bool:
        clause, own = self.clause, [element.section, element.value, *self.headings(element)]
        own += self.rows.form_texts(element)
        if not clause.is_name(word) and (word.concepts or not is_han(word.text)):
            address = re.findall("[a-z]+", " ".join(each.link for each in self._beside(element)))
            known = self._vocabulary | _vocabulary([*own, element.key, *address])
            return word.stem in known or not known.isdisjoint(word.concepts)
        name = tokenize(clause.name_around(word, left))
        is_a_word = len(name) == 1 and not (word.literal or clause.is_quoted(word))
        if is_a_word and word.concepts & _vocabulary([*own, *self.titles]):
            return True
        aliases = [] if element.row else element.aliases
        return any(_stands_in(name, text) for text in (*own, *aliases, *self._surroundings))

    @cached_property
    def _opened(self) -> list[Element]:
        return [*self.tapped, *(each for each in self.screen.elements if each.state.expanded)]

    @cached_property
    def _surroundings(self) -> list[str]:
        """The texts that belong to no row and no command, or to a row whose menu is open."""
        screen = self.screen
        captions = [
            each.label
            for each in screen.elements
            if each.navigation or not (each.list or (each.interactive and each.role not in INPUTS))
        ]
        return [*self.around, *captions]

    @cached_property
    def _vocabulary(self) -> set[str]:
        """A page's "Add user" shows what its rows are."""
        labels = (each.label for each in self.screen.elements if each.interactive and not each.list)
        adding = [label for label in labels if lexicon().means(label[:40], "add")]
        return _vocabulary([*self._surroundings, *adding]) - {"add"}


def _spans(clause: Clause, phrase: Phrase, drawn: bool) -> Sequence[range]:
    if (not drawn and clause.token_set.isdisjoint(phrase)) or all(map(is_mark, phrase)):
        return ()
    spans = clause.find(phrase)
    if drawn and not spans:  # OCR wavers over spaces and characters that look alike.
        ends = range(len(clause.tokens) + 1)
        runs = (range(a, b) for a in ends for b in ends[a + 1 : a + len(phrase) + 3])
        spans = [run for run in runs if same_name(join(phrase), clause.text(run))]
    return [span for span in spans if span.start < clause.purpose]


def _vocabulary(texts: Iterable[str]) -> set[str]:
    words = (word for text in texts for word in words_in(text))
    return {each for word in words for each in (word.stem, *word.concepts)}


def _stands_in(name: Phrase, text: str) -> bool:
    """Whether a text holds the name and no longer one, as "Edit Fern" does and "Fern food" not."""
    tokens = tokenize(text[:_LONGEST])
    for span in occurrences(tokens, name):
        edges = {span.start - 1, span.stop}
        touching = [word for word in words_of(tokens) if edges.intersection(word.span)]
        if name[0][0].isdigit() or all(word.is_grammar or word.concepts for word in touching):
            return True
    return False


def _is_within(inner: range, outer: range) -> bool:
    return inner != outer and outer.start <= inner.start and inner.stop <= outer.stop
