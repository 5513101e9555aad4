"""Groups the tokens of a label or a step into words and the lexicon's phrases."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from trodden_core.lexicon import Lexicon, Term, lexicon
from trodden_core.lexicon.terms import stem, units
from trodden_core.lexicon.tokens import is_literal, is_mark, is_one_word, tokenize

KINDS = frozenset(
    {"button", "icon", "link", "tab", "field", "search_field", "multiline", "toggle", "dropdown"}
    | {"image", "caption", "row"}
)
PLACES = frozenset({"top", "bottom", "left", "right"})
RELATIONS = frozenset({"beside", "below", "above", "within"})
AREAS = frozenset({"in_table", "in_menu", "in_column"})
GESTURES = ("long_press", "double_tap", "right_click", "hover")
"""The verbs that take a target as "tap" does. Each has the name of its action."""
VERBS = frozenset(
    {"tap", "visit", "choose", "expand", *GESTURES, "check", "uncheck", "flip", "type", "retype"}
    | {"set", "becomes", "clear", "scroll", "swipe", "drag", "upload"}
)
_GRAMMAR = (
    KINDS
    | PLACES
    | RELATIONS
    | VERBS
    | AREAS
    | {"filler", "generic", "lead_in", "then", "by_means", "article", "named", "listed", "region"}
    | {"dialog", "page", "times", "particle", "qualifier"}
)
_LONGEST_PHRASE = 8


class Word(NamedTuple):
    text: str
    """Singular and in lower case, unless it is literal."""
    span: range
    """Its tokens."""
    concepts: frozenset[str]
    lists: frozenset[str]
    """The grammar lists that have it, or a phrase that it is part of."""
    literal: bool

    def same(self, other: "Word") -> bool:
        return self.text == other.text or not self.concepts.isdisjoint(other.concepts)

    @property
    def stem(self) -> str:
        return stem(self.text)

    @property
    def term(self) -> Term:
        return Term(self.text, self.stem, self.concepts)

    @property
    def is_filler(self) -> bool:
        return not self.lists.isdisjoint(("filler", "particle"))

    @property
    def is_grammar(self) -> bool:
        return not self.lists.isdisjoint(_GRAMMAR)

    @property
    def is_a_thing(self) -> bool:
        """Whether it is a noun such as "email" or "name", which a label may have or lack."""
        is_a_value = self.concepts & lexicon().trait("datum") and "search" not in self.concepts
        return self.is_grammar and bool("listed" in self.lists or is_a_value)

    @property
    def is_hue(self) -> bool:
        """A colour or a size says little of a button, and much of a row."""
        return not self.lists.isdisjoint(("colour", "size"))

    @property
    def is_verb(self) -> bool:
        """Whether it says what a control does, as "delete" does."""
        return not self.concepts.isdisjoint(lexicon().verbs)


def words_of(tokens: Sequence[str]) -> tuple[Word, ...]:
    """Punctuation is left out. Unknown Chinese gives a word for each character."""
    return _words(lexicon(), tuple(tokens))


def words_in(text: str) -> tuple[Word, ...]:
    return words_of(tokenize(text[:300]))


def telling(words: Sequence[Word]) -> list[Word]:
    """The words without their filler, unless they are nothing else."""
    return [word for word in words if not word.is_filler] or list(words)


@lru_cache(maxsize=16384)
def _words(known: Lexicon, tokens: tuple[str, ...]) -> tuple[Word, ...]:
    if len(tokens) == 1 and is_one_word(tokens[0]) and len(parts := units(tokens[0])) == 1:
        return (_word(known, parts, range(1), known.lists_with(parts)),)
    lists = [set[str]() for _ in tokens]
    starting = [list(_phrases(tokens, start)) for start in range(len(tokens))]
    for span, parts in chain.from_iterable(starting):
        if listed := known.lists_with(parts):
            for at in span:
                lists[at] |= listed
    words, start = [], 0
    while start < len(tokens):
        token, phrases = tokens[start], starting[start]
        span, parts = next(
            (each for each in reversed(phrases) if known.concepts_of(each[1])),
            phrases[0] if phrases else (range(start, start + 1), (token,)),
        )
        quoted = tokens[max(0, start - 1) : start + 2 : 2] == ('"', '"')
        if quoted or not is_mark(token):
            shared = set.intersection(*(lists[at] for at in span))
            if len(span) > 1 and "filler" not in known.lists_with(parts):
                shared -= {"filler", "particle"}
            if token == "列" and "in_table" in shared:  # 列表 is a list, and no column.
                shared.discard("in_column")
            if len(span) == 1 < len(parts) and not (
                known.concepts_of(parts) or shared
            ):  # Hyphenated.
                words += [_word(known, (part,), span, known.lists_with((part,))) for part in parts]
            else:
                words.append(_word(known, parts, span, shared, literal=not phrases))
        start = span.stop
    return tuple(words)


def _word(
    known: Lexicon, parts: tuple[str, ...], span: range, lists: Set[str], literal: bool = False
) -> Word:
    return Word("".join(parts), span, known.concepts_of(parts), frozenset(lists), literal)


def _phrases(tokens: Sequence[str], start: int) -> Iterator[tuple[range, tuple[str, ...]]]:
    """Each run of plain words that begins here, with the units by which the lexicon knows it."""
    parts: tuple[str, ...] = ()
    for end, token in enumerate(tokens[start : start + _LONGEST_PHRASE], start + 1):
        if is_mark(token) or is_literal(token):
            return
        parts += units(token)
        yield range(start, end), parts
