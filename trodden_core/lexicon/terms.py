"""Cuts text into terms: the longest known phrases, and the words left between them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from trodden_core.lexicon.tokens import is_one_word

_CAMEL = re.compile(r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_APOSTROPHE = re.compile(r"(?<=[a-z])['’](?:s\b)?")
_UNIT = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+")
_NOT_PLURAL = ("ss", "us", "is", "news", "ios", "sms", "gps", "always")
_DOUBLED = re.compile(r"([bdgmnprt])\1$")
_LETTER_A = re.compile(r"(?<![A-Za-z])(?!^A )A(?![A-Za-z]| [A-Z])")
"""In "Plan A" and "A4" it is no article."""
_TOWARDS = (("到",), ("至",))
"""After a verb these are filler, as the "to" of "Add to cart" is."""


class Term(NamedTuple):
    """A word or a known phrase."""

    text: str
    stem: str
    concepts: frozenset[str]
    generic: bool = False
    """It names a kind of thing, such as a page or a list, and so tells little."""

    def same(self, other: "Term") -> bool:
        return self.text == other.text or not self.concepts.isdisjoint(other.concepts)


def significant(terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if not term.generic]


def is_han(text: str) -> bool:
    return "\u3400" <= text[:1] <= "\u9fff"


@lru_cache(maxsize=16384)
def units(text: str) -> tuple[str, ...]:
    """Singular lower-case words, numbers and single Chinese characters."""
    if is_one_word(text) and text[1:].islower():
        return (_singular(text.lower()),)
    plain = _CAMEL.sub(" ", unicodedata.normalize("NFKC", text)).casefold()
    return tuple(map(_singular, _UNIT.findall(_APOSTROPHE.sub("", plain))))


def spelling(text: str) -> str:
    """The text without its case, spaces, punctuation and plural endings."""
    return "".join(units(text))


def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(_NOT_PLURAL):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            word = word[:-1] if len(word) > 3 and _DOUBLED.search(word) else word
            break
    if len(word) > 3:
        word = word.removesuffix("e")
    return word[:-1] + "i" if word.endswith("y") and len(word) > 3 else word


class Segmenter:
    def __init__(
        self,
        concepts: Mapping[str, Iterable[str]],
        filler: Iterable[str],
        generic: Iterable[str],
        verbs: frozenset[str],
    ) -> None:
        self._verbs = verbs
        self._generic = set(map(units, generic))
        self._filler = set(map(units, filler))
        self._known: dict[tuple[str, ...], frozenset[str]] = dict.fromkeys(
            self._filler | self._generic, frozenset()
        )
        for concept, phrases in concepts.items():
            for key in map(units, phrases):
                self._known[key] = self._known.get(key, frozenset()) | {concept}
        self._longest = max(map(len, self._known))

    def cut(self, text: str) -> tuple[Term, ...]:
        """Its terms without the filler, unless it is nothing but filler."""
        parts = units(text)
        if len(parts) == 1:
            return (self._term(parts),)
        terms: list[Term] = []
        filler: list[Term] = []
        start, in_unknown_han = 0, False
        while start < len(parts):
            size = self._known_length(parts, start)
            phrase = parts[start : start + (size or 1)]
            start += len(phrase)
            if phrase in _TOWARDS and terms and terms[-1].concepts & self._verbs:
                continue
            if not size and in_unknown_han and is_han(phrase[0]):
                terms[-1] = self._term((terms[-1].text, *phrase))
            elif phrase not in self._filler or (phrase == ("a",) and _LETTER_A.search(text)):
                terms.append(self._term(phrase))
            else:
                filler.append(self._term(phrase))
            in_unknown_han = not size and is_han(phrase[0])
        if all(term.generic for term in terms):
            # 我的 is filler in 我的订单, and the whole name of 我的页面.
            terms = [*(term for term in filler if term.concepts), *terms]
        return tuple(terms or filler)

    def concepts_of(self, phrase: tuple[str, ...]) -> frozenset[str]:
        return self._known.get(phrase, frozenset())

    def _known_length(self, parts: tuple[str, ...], start: int) -> int:
        sizes = range(min(self._longest, len(parts) - start), 0, -1)
        return next((size for size in sizes if parts[start : start + size] in self._known), 0)

    def _term(self, phrase: tuple[str, ...]) -> Term:
        text = "".join(phrase)
        return Term(text, stem(text), self.concepts_of(phrase), phrase in self._generic)
