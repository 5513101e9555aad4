"""The rows of a screen's lists, and the texts by which each may be named."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import is_entry
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.lexicon.tokens import is_literal, is_mark, tokenize
from trodden_core.v1.screen_pb2 import Element, Screen

Phrase = tuple[str, ...]
Row = tuple[int, int]
"""A list's number, and the row's position in it."""

_SEPARATORS = frozenset("·•|—–-:()[]【】<>")


def row_of(element: Element) -> Row:
    return element.list, element.item


def serves_a_row(element: Element) -> bool:
    """Whether it does something to its row, as a row's Delete or checkbox does."""
    if element.role in TOGGLES:
        return any(text != element.label for text in element.row)
    return bool(element.row) and element.interactive and not is_entry(element)


class Rows:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    @cached_property
    def elements(self) -> list[Element]:
        """The screen's. Protobuf makes a new object at every access, unless one is kept."""
        return list(self._screen.elements)

    @cached_property
    def members(self) -> dict[Row, list[Element]]:
        found: dict[Row, list[Element]] = {}
        for element in self.elements:
            if element.list:
                found.setdefault(row_of(element), []).append(element)
        return found

    def texts(self, row: Row) -> list[str]:
        members = self.members[row]
        cells = (each.label for each in members if not each.interactive)
        values = (each.value for each in members if each.role in INPUTS)
        return list(filter(None, dict.fromkeys([*members[0].row, *cells, *values])))

    @cached_property
    def all_texts(self) -> list[tuple[Row, list[str], bool]]:
        """Each row with its texts, and whether any of it was read from pixels."""
        rows = self.members.items()
        return [(row, self.texts(row), any(e.pixels for e in members)) for row, members in rows]

    def names(self, row: Row, text: str) -> Iterator[Phrase]:
        """The whole text, and its parts where other rows show that the list is laid out so.

        "Fern · 3 left" may be called Fern beside "Ivy · 5 left". "Report (1)" is not Report.
        """
        tokens = tokenize(text)
        yield from dict.fromkeys((tokens, tokenize(unnumbered(text))))
        if any(token in _SEPARATORS for token in tokens) and self._is_shared(row, _layout(tokens)):
            yield from parts(tokens)
        if any(map(is_literal, tokens)) and self._is_shared(row, _wording(tokens)):
            yield from ((token,) for token in tokens if is_literal(token))

    def is_record(self, element: Element) -> bool:
        """Whether its row holds data, rather than being an item of a menu."""
        if not element.list or element.navigation:
            return False
        others = (each for each in self.members[row_of(element)] if each.id != element.id)
        acted_on = any(serves_a_row(each) and each.role not in TOGGLES for each in others)
        return acted_on or (self._screen.whole_page and len(element.row) > 1)

    def form_texts(self, element: Element) -> list[str]:
        """What its row says, if that is a form unlike the rows beside it, and so no record."""
        row = row_of(element)
        if row not in self._forms:
            return []
        members = self.members[row]
        return [text for each in members for text in (each.label, *each.aliases[:1])]

    @cached_property
    def _forms(self) -> set[Row]:
        fields = {
            row: tuple((each.role, each.input_type) for each in members if each.role in INPUTS)
            for row, members in self.members.items()
        }
        alike = Counter((row[0], own) for row, own in fields.items())
        sizes = Counter(row[0] for row in fields)
        return {
            row
            for row, own in fields.items()
            if len(own) > 1 and alike[row[0], own] == 1 < sizes[row[0]]
        }

    def _is_shared(self, row: Row, shape: Phrase) -> bool:
        return self._shapes[row[0], shape] > 1

    @cached_property
    def _shapes(self) -> Counter[tuple[int, Phrase]]:
        return Counter(
            (row[0], shape)
            for row in self.members
            for shape in {of(tokenize(t)) for t in self.texts(row) for of in (_layout, _wording)}
        )


def parts(tokens: Phrase) -> list[Phrase]:
    """What stands between separators."""
    runs = groupby(tokens, _SEPARATORS.__contains__)
    return [tuple(run) for is_separator, run in runs if not is_separator]


def _layout(tokens: Phrase) -> Phrase:
    return tuple(token for token in tokens if token in _SEPARATORS)


def _wording(tokens: Phrase) -> Phrase:
    """The text with its data left blank, as in "Order …"."""
    return tuple("…" if is_literal(token) else token for token in tokens if not is_mark(token))
