"""Finds which of a screen's labels and rows a step's text mentions."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise, takewhile

from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity.clause import Clause, join
from trodden_core.identity.controls import is_twin, may_change_data
from trodden_core.identity.rows import Phrase, Row, Rows, row_of
from trodden_core.identity.words import Word, words_in, words_of
from trodden_core.lexicon.terms import is_han
from trodden_core.lexicon.tokens import is_mark, occurrences, tokenize
from trodden_core.screens.geometry import Box
from trodden_core.text.ocr_text import same_name
from trodden_core.v1 import tree_pb2
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_LONGEST = 300


class Mentions:
    """One clause on one screen, after the moves that its step has made."""

    def __init__(
        self, clause: Clause, screen: Screen, history: Sequence[Move], fill: Callable[[str], str]
    ) -> None:
        self.clause, self.screen, self.rows = clause, screen, Rows(screen)
        self._tapped = [move.element for move in history if move.action.HasField("tap")]
        values = [move.action.input_text.text or move.action.select.option for move in history]
        maps = [re.sub(r"\.[^.]+\}$", "}", value) for value in values]
        self.entered = frozenset().union(*(clause.tokens_of(fill(v)) for v in (*values, *maps)))
        """The tokens of the values that the step has already entered."""

    @cached_property
    def labels(self) -> dict[range, list[Element]]:
        """The elements whose whole label, or a control's other name, stands in the clause."""
        found: dict[range, list[Element]] = {}
        for element in self.screen.elements:
            tooltips = element.aliases[:2] if element.interactive and not element.row else ()
            for name in (element.label, *tooltips):
                for span in self._spans(tokenize(name[:_LONGEST]), element.pixels):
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
        found: dict[range, set[Row]] = {}
        tokens = set(self.clause.tokens)
        for row, members in self.rows.members.items():
            drawn = any(each.pixels for each in members)
            for text in (text[:_LONGEST] for text in self.rows.texts(row)):
                if drawn or not tokens.isdisjoint(tokenize(text)):
                    for name in self.rows.names(row, text):
                        for span in self._spans(name, drawn):
                            found.setdefault(span, set()).add(row)
        return found

    def of_row(self, element: Element) -> frozenset[int]:
        """The tokens that name its row, unless they are part of another row's longer name."""
        own = [span for span, rows in self.named_rows.items() if row_of(element) in rows]
        others = [span for span in self.named_rows if span not in own]
        whole = (span for span in own if not any(_is_within(span, other) for other in others))
        return frozenset(at for span in whole for at in span)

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
        clause = self.clause
        struck |= self.entered | {at for span in clause.ordinals for at in span}
        counts = {word for word, after in pairwise(clause.plain) if "times" in after.lists}
        # The character after 这 or 那 is a measure word.
        counts |= {word for before, word in pairwise(clause.plain) if before.text in ("这", "那")}
        return [
            word
            for word in clause.words
            if word.span.start < clause.purpose and not struck.issuperset(word.span)
            if (clause.is_name(word) or not word.is_grammar) and word not in counts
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
        twins = (each for each in self.screen.elements if is_twin(each, element))
        return not any(line.level_with(Box.of(twin.bounds)) for twin in twins)

    def _stands_around(self, word: Word, left: list[Word], element: Element) -> bool:
        clause, own = self.clause, [element.section, element.value]
        if not clause.is_name(word) and (word.concepts or not is_han(word.text)):
            known = self._vocabulary | _vocabulary([*own, element.key])
            return word.stem in known or not known.isdisjoint(word.concepts)
        name = tokenize(clause.name_around(word, left))
        is_a_word = len(name) == 1 and not (word.literal or clause.is_quoted(word))
        if is_a_word and word.concepts & _vocabulary([*own, *self.titles]):
            return True
        aliases = [] if element.row else element.aliases
        return any(_stands_in(name, text) for text in (*own, *aliases, *self._surroundings))

    @cached_property
    def _opened(self) -> list[Element]:
        return [*self._tapped, *(each for each in self.screen.elements if each.state.expanded)]

    @cached_property
    def _surroundings(self) -> list[str]:
        """The texts that belong to no row and no command, or to a row whose menu is open."""
        screen = self.screen
        opened = [text for each in self._opened for text in (each.label, *each.row)]
        captions = [
            each.label
            for each in screen.elements
            if each.navigation or not (each.list or (each.interactive and each.role not in INPUTS))
        ]
        return [*self.titles, *screen.dialog.lines[:1], *opened, *captions]

    @cached_property
    def _vocabulary(self) -> set[str]:
        return _vocabulary(self._surroundings)

    def _spans(self, phrase: Phrase, drawn: bool) -> Iterator[range]:
        clause = self.clause
        if all(map(is_mark, phrase)):
            return
        spans = clause.find(phrase)
        if drawn and not spans:  # OCR wavers over spaces and characters that look alike.
            ends = range(len(clause.tokens) + 1)
            runs = (range(a, b) for a in ends for b in ends[a + 1 : a + len(phrase) + 3])
            spans = [run for run in runs if same_name(join(phrase), clause.text(run))]
        yield from (span for span in spans if span.start < clause.purpose)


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
